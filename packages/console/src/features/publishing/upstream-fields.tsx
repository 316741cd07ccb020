import { ActionIcon, Checkbox, Group, Paper, Stack, TextInput } from '@mantine/core';
import { X } from 'lucide-react';
import type { ReactNode } from 'react';
import { PairsInput } from '../../forms/pairs-input.tsx';
import type { Fields } from '../../forms/use-api-form.ts';
import { commonText } from '../../i18n/common-text.ts';
import { useText } from '../../i18n/language.ts';
import { monospace } from '../../ui/copy.tsx';
import type { ApiValues } from './api-values.ts';
import { publishingText } from './text.ts';
import { headersField, type UpstreamValues } from './upstream-values.ts';

interface UpstreamFieldsProps {
  form: Fields<ApiValues>;
  row: number;
  upstream: UpstreamValues;
  storedNames: string[];
}

/** One environment's address and secret headers. The first row is production, which cannot be removed. */
export function UpstreamFields({ form, row, upstream, storedNames }: UpstreamFieldsProps): ReactNode {
  const text = useText(publishingText);
  const common = useText(commonText);
  const { secretHeaders, hasStoredHeaders } = upstream;
  const rowName = `${text.upstreams.name} ${row + 1}`;
  const hasStored = storedNames.length > 0;
  const keeps = hasStored && secretHeaders === null;

  function setHeaders(headers: UpstreamValues['secretHeaders']): void {
    form.setFieldValue(headersField(row), headers);
    form.clearFieldError(`upstreams.${row}.value`);
  }

  return (
    <Paper withBorder p="sm" role="group" aria-label={upstream.name || rowName}>
      <Stack gap="sm">
        <Group gap="xs" align="flex-start">
          <TextInput
            aria-label={rowName}
            placeholder={text.upstreams.name}
            required
            readOnly={row === 0 || hasStoredHeaders}
            w="11rem"
            styles={monospace}
            {...form.getInputProps(`upstreams.${row}.name`)}
          />
          <TextInput
            aria-label={`${text.upstreams.value} ${row + 1}`}
            placeholder={text.upstreams.value}
            autoComplete="off"
            required
            flex="1 1 12rem"
            styles={monospace}
            {...form.getInputProps(`upstreams.${row}.value`)}
          />
          {row > 0 && (
            <ActionIcon
              variant="default"
              size="input-sm"
              aria-label={`${common.remove}: ${rowName}`}
              onClick={() => form.removeListItem('upstreams', row)}
            >
              <X size={15} />
            </ActionIcon>
          )}
        </Group>
        {hasStored && (
          <Checkbox
            label={text.keepHeaders(storedNames.join(', '))}
            checked={keeps}
            onChange={() => setHeaders(keeps ? [] : null)}
          />
        )}
        {!keeps && (
          <PairsInput
            field={headersField(row)}
            words={{
              ...text.secretHeaders,
              hint: hasStored ? text.replacesHeaders : text.secretHeaders.hint,
            }}
            pairs={secretHeaders ?? []}
            inputProps={form.getInputProps}
            onChange={(pairs) => setHeaders(pairs.length > 0 || hasStored ? pairs : null)}
            secret
          />
        )}
      </Stack>
    </Paper>
  );
}
