import { radarRoutes, registerRepoBody } from '@sluice/contracts/public';
import {
  ApiError,
  assertStorable,
  handle,
  parseInput,
  parseJson,
  type RouteHandler,
} from '@sluice/service-kit';
import { toProject } from '../catalogue/repo-record.ts';
import type { Dependencies } from '../dependencies.ts';
import { checkRequest } from './check-request.ts';
import { register } from './register.ts';

export function registrationRoutes(dependencies: Dependencies): RouteHandler[] {
  const { callbackGuard } = dependencies;
  return [
    handle(radarRoutes.registerRepo, async (call) => {
      const sent = parseJson(call.body);
      if (typeof sent === 'object' && sent !== null && 'type' in sent)
        throw new ApiError('type_not_accepted');
      assertStorable(sent);
      const checked = checkRequest(
        parseInput(registerRepoBody, sent, call.language),
        call.caller,
        callbackGuard,
      );
      const { repo, created } = await register({ ...checked, origin: call }, dependencies);
      if (created) call.response.statusCode = 201;
      return {
        ok: true as const,
        repo: { id: repo.id, full_name: repo.fullName, stars: repo.stars },
        created,
        projectCount: repo.projectId === null ? 0 : 1,
      };
    }),

    handle(radarRoutes.createProject, async (call) => {
      const checked = checkRequest(call.body, call.caller, callbackGuard);
      const project = { type: call.body.type, categoryCode: call.body.categoryCode ?? null };
      const { repo, created } = await register({ ...checked, project, origin: call }, dependencies).catch(
        (cause: unknown) => {
          throw cause instanceof ApiError ? cause : new ApiError('create_failed', { cause });
        },
      );
      if (created) call.response.statusCode = 201;
      return {
        ok: true as const,
        status: created ? ('created' as const) : ('existing' as const),
        repo: { id: repo.id, full_name: repo.fullName },
        project: toProject(repo),
      };
    }),
  ];
}
