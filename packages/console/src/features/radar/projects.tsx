import { Button, NativeSelect, TextInput } from '@mantine/core';
import {
  projectStatusSchema,
  projectTypeSchema,
  type Project,
  type ProjectStatus,
} from '@sluice/contracts/public';
import { FolderGit2 } from 'lucide-react';
import type { ReactNode } from 'react';
import { api } from '../../api/client.ts';
import { useApi } from '../../api/use-api.ts';
import { ApiForm } from '../../forms/api-form.tsx';
import { useEditForm } from '../../forms/use-edit-form.tsx';
import { commonText } from '../../i18n/common-text.ts';
import { noValue } from '../../i18n/format.ts';
import { useText } from '../../i18n/language.ts';
import { Titled } from '../../ui/cells.tsx';
import { closeDialog, openDialog } from '../../ui/dialog.tsx';
import { SearchFilter, SelectFilter, toOptions } from '../../ui/filters.tsx';
import { byId, PagedTable } from '../../ui/paged.tsx';
import { Status, type Tone } from '../../ui/tag.tsx';
import { usePageQuery } from '../../ui/use-page.ts';
import { useUrlChoice, useUrlText } from '../../ui/use-url-state.ts';
import { repoText } from '../repos/text.ts';
import { radarText } from './text.ts';

const tones: Record<ProjectStatus, Tone> = {
  active: 'good',
  featured: 'special',
  deprecated: 'waiting',
  hidden: 'neutral',
};

function ProjectForm({ project }: { project: Project }): ReactNode {
  const repos = useText(repoText);
  const common = useText(commonText);
  const [form, status] = useEditForm({
    existing: project,
    valuesOf: (stored) => ({
      type: stored.type,
      status: stored.status,
      categoryCode: stored.categoryCode ?? '',
    }),
    bodyOf: (values) => ({ ...values, categoryCode: values.categoryCode.trim() || null }),
    update: (body, { id }) => api.updateProject({ params: { id }, body }),
    read: ({ id }) => api.getProject({ params: { id } }),
    describe: (stored) => ({
      type: { label: repos.type, value: repos.types[stored.type] },
      categoryCode: { label: repos.category, value: stored.categoryCode },
      status: { label: common.status, value: repos.statuses[stored.status] },
    }),
    done: common.saved,
    onDone: closeDialog,
  });
  return (
    <ApiForm status={status} submitLabel={common.save}>
      <NativeSelect
        label={repos.type}
        data={toOptions(repos.types)}
        data-autofocus
        {...form.getInputProps('type')}
      />
      <TextInput label={repos.category} {...form.getInputProps('categoryCode')} />
      <NativeSelect
        label={common.status}
        description={useText(radarText).hiddenHint}
        data={toOptions(repos.statuses)}
        {...form.getInputProps('status')}
      />
    </ApiForm>
  );
}

export function Projects(): ReactNode {
  const text = useText(radarText);
  const repos = useText(repoText);
  const common = useText(commonText);
  const filters = {
    q: useUrlText('q'),
    type: useUrlChoice('type', projectTypeSchema.options),
    status: useUrlChoice('status', projectStatusSchema.options),
  };
  return (
    <PagedTable
      label={text.projects}
      query={useApi('listProjects', { query: { ...filters, ...usePageQuery() } })}
      rows={(page) => page.projects}
      rowKey={byId}
      filtered={Object.values(filters).some(Boolean)}
      filters={
        <>
          <SearchFilter label={repos.search} />
          <SelectFilter name="type" label={repos.anyType} options={repos.types} />
          <SelectFilter name="status" label={common.anyStatus} options={repos.statuses} />
        </>
      }
      empty={{ icon: FolderGit2, title: text.emptyProjects, body: text.emptyProjectsBody }}
      columns={[
        {
          header: repos.repo,
          cell: (row) => (
            <Titled
              title={row.fullName}
              to={row.status === 'hidden' ? undefined : `/repos/${row.repoId}`}
              below={row.description}
            />
          ),
        },
        { header: repos.type, kind: 'short', cell: (row) => repos.types[row.type] },
        { header: repos.category, cell: (row) => row.categoryCode ?? noValue },
        {
          header: common.status,
          kind: 'short',
          cell: (row) => <Status tone={tones[row.status]}>{repos.statuses[row.status]}</Status>,
        },
        {
          header: common.actions,
          kind: 'actions',
          cell: (row) => (
            <Button
              variant="default"
              size="xs"
              onClick={() => openDialog(row.fullName, <ProjectForm project={row} />)}
            >
              {common.edit}
            </Button>
          ),
        },
      ]}
    />
  );
}
