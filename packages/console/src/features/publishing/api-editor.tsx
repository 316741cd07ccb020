import { Box, NativeSelect, SimpleGrid, Stack, Textarea, TextInput } from '@mantine/core';
import type { PublishedApi, Team } from '@sluice/contracts/public';
import { useQuery } from '@tanstack/react-query';
import { UsersRound } from 'lucide-react';
import type { ReactNode } from 'react';
import { useNavigate } from 'react-router';
import { api } from '../../api/client.ts';
import { ApiForm } from '../../forms/api-form.tsx';
import { ChoiceCards } from '../../forms/choice-cards.tsx';
import { blamePairs, findRepeatedNames } from '../../forms/pairs-input.tsx';
import { useApiForm } from '../../forms/use-api-form.ts';
import { commonText } from '../../i18n/common-text.ts';
import { useText } from '../../i18n/language.ts';
import { useSignedIn } from '../../session/session.ts';
import { EmptyState } from '../../ui/empty-state.tsx';
import { Loaded } from '../../ui/loaded.tsx';
import { Section } from '../../ui/section.tsx';
import { AccountsSelect } from '../accounts/accounts-select.tsx';
import { catalogueText } from '../catalogue/text.ts';
import { bodyOf, valuesOf } from './api-values.ts';
import { DocumentSection } from './document-section.tsx';
import { RoutingSection } from './routing-section.tsx';
import { publishingText } from './text.ts';

function Editor({ existing, teams }: { existing?: PublishedApi; teams: Team[] }): ReactNode {
  const text = useText(publishingText);
  const catalogue = useText(catalogueText);
  const common = useText(commonText);
  const { account, isAdmin } = useSignedIn();
  const navigate = useNavigate();
  const [form, status] = useApiForm({
    initialValues: valuesOf(existing ?? { ownerIds: [account.id], teamId: isAdmin ? null : teams[0]?.id }),
    validate: ({ slug, ownerIds, upstreams, secretHeaders }) => ({
      slug: !/^[a-z0-9][a-z0-9_-]*$/.test(slug) && text.slugRule,
      ownerIds: ownerIds.length === 0 && common.required,
      ...findRepeatedNames('upstreams', upstreams, text.repeated),
      ...findRepeatedNames('secretHeaders', secretHeaders, text.repeated),
    }),
    submit: (values) =>
      existing
        ? api.updateApi({ params: { id: existing.id }, body: bodyOf(values) })
        : api.createApi({ body: bodyOf(values) }),
    blame: ({ upstreams, secretHeaders }) => ({
      slug_taken: 'slug',
      ...blamePairs('upstreams', upstreams),
      ...blamePairs('secretHeaders', secretHeaders),
    }),
    done: existing ? common.saved : text.published,
    onDone: ({ id }) => navigate(`/catalogue/${id}`),
  });
  const { slug, teamId } = form.values;
  // An owner need not be in the API's team.
  const teamNames = new Map(teams.map(({ id, name }) => [id, name]));
  if (existing?.teamId) teamNames.set(existing.teamId, existing.teamName ?? existing.teamId);
  if (isAdmin || existing?.teamId === null) teamNames.set('', text.noTeam);

  return (
    <ApiForm
      status={status}
      submitLabel={existing ? common.save : text.publish}
      onCancel={() => void navigate('/manage/apis')}
    >
      <DocumentSection form={form} stored={existing?.hasOpenapi ?? false} />
      <Section title={text.listing}>
        <Stack>
          <SimpleGrid cols={{ base: 1, sm: 2 }}>
            <TextInput label={common.name} required {...form.getInputProps('name')} />
            <TextInput
              label={text.slug}
              description={text.slugHint(slug)}
              required
              {...form.getInputProps('slug')}
            />
          </SimpleGrid>
          <Textarea
            label={common.description}
            description={text.markdown}
            autosize
            minRows={3}
            maxRows={14}
            {...form.getInputProps('description')}
          />
          <ChoiceCards
            label={catalogue.accessLabel}
            choices={catalogue.access}
            {...form.getInputProps('access')}
          />
          <SimpleGrid cols={{ base: 1, sm: 2 }}>
            <NativeSelect
              label={catalogue.team}
              data={[...teamNames].map(([value, label]) => ({ value, label }))}
              {...form.getInputProps('teamId')}
            />
            <AccountsSelect
              label={catalogue.owners}
              description={text.ownersHint}
              known={[
                ...(existing?.owners ?? []),
                account,
                ...(teams.find(({ id }) => id === teamId)?.members ?? []),
              ]}
              {...form.getInputProps('ownerIds')}
            />
          </SimpleGrid>
        </Stack>
      </Section>
      <RoutingSection form={form} existing={existing} />
    </ApiForm>
  );
}

async function listAllTeams(): Promise<Team[]> {
  const teams = [];
  for await (const team of api.paginate.listTeams({ query: { limit: 200 } })) teams.push(team);
  return teams;
}

export function ApiEditor({ existing }: { existing?: PublishedApi }): ReactNode {
  const text = useText(publishingText);
  const { isAdmin } = useSignedIn();
  return (
    <Box maw="56rem">
      <Loaded query={useQuery({ queryKey: ['allTeams'], queryFn: listAllTeams })}>
        {(teams) =>
          existing || isAdmin || teams.length > 0 ? (
            <Editor existing={existing} teams={teams} />
          ) : (
            <EmptyState icon={UsersRound} title={text.needsTeam} body={text.needsTeamBody} />
          )
        }
      </Loaded>
    </Box>
  );
}
