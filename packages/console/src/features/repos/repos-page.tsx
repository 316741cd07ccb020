import { Text } from '@mantine/core';
import { projectTypeSchema } from '@sluice/contracts/public';
import { FolderGit2 } from 'lucide-react';
import type { ReactNode } from 'react';
import { useApi } from '../../api/use-api.ts';
import { noValue, useFormat } from '../../i18n/format.ts';
import { useText } from '../../i18n/language.ts';
import { navigationText } from '../../shell/text.ts';
import { Muted, Titled } from '../../ui/cells.tsx';
import { CreateButton } from '../../ui/create-button.tsx';
import { SearchFilter, SelectFilter } from '../../ui/filters.tsx';
import { Page } from '../../ui/page.tsx';
import { byId, PagedTable } from '../../ui/paged.tsx';
import { Tag } from '../../ui/tag.tsx';
import { usePageQuery } from '../../ui/use-page.ts';
import { useUrlChoice, useUrlText } from '../../ui/use-url-state.ts';
import { RegisterForm } from './register-form.tsx';
import { repoText } from './text.ts';

export default function ReposPage(): ReactNode {
  const text = useText(repoText);
  const format = useFormat();
  const title = useText(navigationText).repos;
  const q = useUrlText('q');
  const type = useUrlChoice('type', projectTypeSchema.options);
  const ofType = type && { projectTypes: type, includeOwnSubmissions: 'false' };
  const query = useApi('listRepos', { query: { q, ...ofType, ...usePageQuery() } });
  return (
    <Page
      title={title}
      description={text.description}
      actions={<CreateButton label={text.register} form={<RegisterForm />} />}
    >
      <PagedTable
        label={title}
        query={query}
        rows={(page) => page.repos}
        rowKey={byId}
        filtered={Boolean(q ?? type)}
        filters={
          <>
            <SearchFilter label={text.search} />
            <SelectFilter name="type" label={text.anyType} options={text.types} />
            <Text c="dimmed" ml="auto">
              {query.data && text.total(query.data.total)}
            </Text>
          </>
        }
        empty={{ icon: FolderGit2, title: text.empty, body: text.emptyBody }}
        columns={[
          {
            header: text.repo,
            cell: (repo) => <Titled title={repo.fullName} to={repo.id} below={repo.description} />,
          },
          {
            header: text.type,
            kind: 'short',
            cell: ({ classification: { projectType } }) =>
              projectType ? (
                <Tag tone="info">{text.types[projectType]}</Tag>
              ) : (
                <Muted>{text.noProject}</Muted>
              ),
          },
          {
            header: text.category,
            kind: 'short',
            cell: (repo) => repo.classification.categoryCode ?? noValue,
          },
          { header: text.language, kind: 'short', cell: (repo) => repo.language ?? noValue },
          { header: text.stars, kind: 'number', cell: (repo) => format.number(repo.stars) },
        ]}
      />
    </Page>
  );
}
