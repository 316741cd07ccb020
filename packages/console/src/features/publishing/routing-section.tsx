import { Checkbox, SimpleGrid, Stack, TagsInput } from '@mantine/core';
import type { PublishedApi } from '@sluice/contracts/public';
import type { ReactNode } from 'react';
import { CountInput } from '../../forms/count-input.tsx';
import { PairsInput } from '../../forms/pairs-input.tsx';
import type { Fields } from '../../forms/use-api-form.ts';
import { useText } from '../../i18n/language.ts';
import { Notice } from '../../ui/notice.tsx';
import { Section } from '../../ui/section.tsx';
import type { ApiValues } from './api-values.ts';
import { publishingText } from './text.ts';

function originOf(url: string): string {
  return URL.canParse(url) ? new URL(url).origin : '';
}

export function RoutingSection({
  form,
  existing,
}: {
  form: Fields<ApiValues>;
  existing?: PublishedApi;
}): ReactNode {
  const text = useText(publishingText);
  const { upstreams, secretHeaders, keepHeaders } = form.values;
  const storedNames = existing?.secretHeaderNames ?? [];
  const before = new Map(
    Object.entries(existing?.upstreams ?? {}).map(([name, url]) => [name, originOf(url)]),
  );
  const originChanged = upstreams.some(({ name, value }) =>
    before.has(name) ? before.get(name) !== originOf(value) : ![...before.values()].includes(originOf(value)),
  );
  return (
    <Section title={text.routing}>
      <Stack gap="lg">
        <PairsInput
          field="upstreams"
          fixFirst
          words={text.upstreams}
          pairs={upstreams}
          inputProps={form.getInputProps}
          onChange={(pairs) => form.setFieldValue('upstreams', pairs)}
        />
        {storedNames.length > 0 && (
          <Checkbox
            label={text.keepHeaders(storedNames.join(', '))}
            {...form.getInputProps('keepHeaders', { type: 'checkbox' })}
          />
        )}
        {keepHeaders && originChanged && <Notice tone="waiting">{text.originChanged}</Notice>}
        {!keepHeaders && (
          <PairsInput
            field="secretHeaders"
            secret
            words={text.secretHeaders}
            pairs={secretHeaders}
            inputProps={form.getInputProps}
            onChange={(pairs) => form.setFieldValue('secretHeaders', pairs)}
          />
        )}
        <SimpleGrid cols={{ base: 1, sm: 2 }}>
          <CountInput label={text.timeout} required {...form.getInputProps('timeoutMs')} />
          <TagsInput
            label={text.cors}
            description={text.corsHint}
            splitChars={[',', ' ']}
            {...form.getInputProps('corsOrigins')}
          />
        </SimpleGrid>
      </Stack>
    </Section>
  );
}
