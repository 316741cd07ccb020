import { Button, Input, SimpleGrid, Stack, TagsInput } from '@mantine/core';
import type { PublishedApi } from '@sluice/contracts/public';
import { Plus } from 'lucide-react';
import type { ReactNode } from 'react';
import { CountInput } from '../../forms/count-input.tsx';
import type { Fields } from '../../forms/use-api-form.ts';
import { useText } from '../../i18n/language.ts';
import { Section } from '../../ui/section.tsx';
import type { ApiValues } from './api-values.ts';
import { publishingText } from './text.ts';
import { UpstreamFields } from './upstream-fields.tsx';
import { newUpstream, storedHeaderNames } from './upstream-values.ts';

export function RoutingSection({
  form,
  existing,
}: {
  form: Fields<ApiValues>;
  existing?: PublishedApi;
}): ReactNode {
  const text = useText(publishingText);
  return (
    <Section title={text.routing}>
      <Stack gap="lg">
        <Stack gap="xs" role="group" aria-label={text.upstreams.label}>
          <div>
            <Input.Label labelElement="div">{text.upstreams.label}</Input.Label>
            <Input.Description>{text.upstreams.hint}</Input.Description>
          </div>
          {form.values.upstreams.map((upstream, row) => (
            <UpstreamFields
              key={row}
              form={form}
              row={row}
              upstream={upstream}
              storedNames={storedHeaderNames(existing, upstream.name)}
            />
          ))}
          <Button
            variant="default"
            size="xs"
            w="fit-content"
            leftSection={<Plus size={14} />}
            onClick={() => form.insertListItem('upstreams', newUpstream)}
          >
            {text.upstreams.add}
          </Button>
        </Stack>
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
