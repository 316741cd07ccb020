import { Box, Button, Paper, Text, TextInput } from '@mantine/core';
import { stringifyJson } from '@sluice/client';
import { Download, Search } from 'lucide-react';
import { useMemo, useState, type ReactNode } from 'react';
import { Link, useSearchParams } from 'react-router';
import { commonText } from '../../i18n/common-text.ts';
import { useText } from '../../i18n/language.ts';
import { download } from '../../ui/download.ts';
import { Markdown } from '../../ui/markdown.tsx';
import { Section } from '../../ui/section.tsx';
import { methodTones } from '../../ui/tag.tsx';
import { nodeOf, textOf } from './json-node.ts';
import { OperationView, type ReferenceProps } from './operation-view.tsx';
import { readOperations, type Operation } from './read-operations.ts';
import classes from './reference.module.css';
import { referenceText } from './text.ts';

const mostListed = 400;

function Entry({ id, current, children }: { id: string; current: string; children: ReactNode }): ReactNode {
  const [params] = useSearchParams();
  return (
    <Link
      to={`?${new URLSearchParams({ ...Object.fromEntries(params), op: id })}`}
      className={classes.entry}
      aria-current={id === current}
    >
      {children}
    </Link>
  );
}

function Index({ operations, current }: { operations: Operation[]; current: string }): ReactNode {
  const text = useText(referenceText);
  const common = useText(commonText);
  const [filter, setFilter] = useState('');
  const words = filter.toLowerCase().split(/\s+/);
  const matches = operations.filter(({ id, summary, tag }) =>
    words.every((word) => `${id} ${summary} ${tag}`.toLowerCase().includes(word)),
  );
  const listed = matches.slice(0, mostListed);
  return (
    <Paper component="nav" withBorder className={classes.index} aria-label={text.operations}>
      <TextInput
        type="search"
        m="xs"
        aria-label={text.filter}
        placeholder={text.filter}
        leftSection={<Search size={15} />}
        value={filter}
        onChange={(event) => setFilter(event.currentTarget.value)}
      />
      <Box px="xs" pb="xs" style={{ overflowY: 'auto' }}>
        <Entry id="" current={current}>
          {text.introduction}
        </Entry>
        {[...new Set(listed.map(({ tag }) => tag))].map((tag) => (
          <div key={tag}>
            <Text size="xs" fw={600} c="dimmed" px={8} pt="sm" pb={2}>
              {tag || text.operations}
            </Text>
            {listed
              .filter((operation) => operation.tag === tag)
              .map(({ id, method, summary }) => (
                <Entry key={id} id={id} current={current}>
                  <b data-tone={methodTones[method] ?? 'neutral'}>{method}</b> {summary}
                </Entry>
              ))}
          </div>
        ))}
        {(matches.length === 0 || matches.length > mostListed) && (
          <Text c="dimmed" p={8}>
            {matches.length === 0 ? common.noMatches : text.narrow(matches.length - mostListed)}
          </Text>
        )}
      </Box>
    </Paper>
  );
}

/** An OpenAPI or Swagger document, one operation at a time. */
export function Reference({ guide, ...props }: ReferenceProps & { guide?: string }): ReactNode {
  const { document } = props;
  const text = useText(referenceText);
  const [params] = useSearchParams();
  const operations = useMemo(() => readOperations(document), [document]);
  const info = nodeOf(document['info']);
  const introduction = guide ?? textOf(info['description']);
  const wanted = params.get('op');
  const operation =
    operations.find(({ id }) => id === wanted) ?? (wanted === null && !guide ? operations[0] : undefined);
  const save = (): void => download('openapi.json', new Blob([stringifyJson(document, 2)]));

  return (
    <div className={classes.layout}>
      <Index operations={operations} current={operation?.id ?? ''} />
      {operation ? (
        <OperationView key={operation.id} operation={operation} {...props} />
      ) : (
        <Section
          title={textOf(info['title']) || text.introduction}
          description={text.operationCount(operations.length)}
          actions={
            <Button variant="default" size="xs" leftSection={<Download size={14} />} onClick={save}>
              {text.download}
            </Button>
          }
        >
          <Markdown text={introduction} />
        </Section>
      )}
    </div>
  );
}
