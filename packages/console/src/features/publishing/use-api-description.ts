import type { PublishedApi } from '@sluice/contracts/public';
import type { Description } from '../../forms/conflict-notice.tsx';
import { commonText } from '../../i18n/common-text.ts';
import { useFormat } from '../../i18n/format.ts';
import { useText } from '../../i18n/language.ts';
import { catalogueText } from '../catalogue/text.ts';
import { publishingText } from './text.ts';
import { storedHeaderNames } from './upstream-values.ts';

/** An API in words, to show what someone else changed. */
export function useApiDescription(): (api: PublishedApi) => Description {
  const text = useText(publishingText);
  const catalogue = useText(catalogueText);
  const common = useText(commonText);
  const format = useFormat();
  return (api) => ({
    openapi: { label: text.document, value: api.hasOpenapi ? text.attached : null },
    name: { label: common.name, value: api.name },
    slug: { label: text.slug, value: api.slug },
    description: { label: common.description, value: api.description },
    access: { label: catalogue.accessLabel, value: catalogue.access[api.access].label },
    teamId: { label: catalogue.team, value: api.teamName },
    ownerIds: { label: catalogue.owners, value: api.owners.map(({ name }) => name) },
    upstreams: {
      label: text.upstreams.label,
      value: Object.entries(api.upstreams ?? {}).map(([environment, url]) => `${environment}: ${url}`),
    },
    secretHeaders: {
      label: text.secretHeaders.label,
      value: api.environments.flatMap((environment) =>
        storedHeaderNames(api, environment).map((name) => `${environment}: ${name}`),
      ),
    },
    timeoutMs: { label: text.timeout, value: format.number(api.timeoutMs) },
    corsOrigins: { label: text.cors, value: api.corsOrigins },
  });
}
