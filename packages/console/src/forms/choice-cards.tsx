import { Group, Radio, SimpleGrid, Text, type RadioGroupProps } from '@mantine/core';
import type { ReactNode } from 'react';

interface ChoiceCardsProps extends Omit<RadioGroupProps, 'children'> {
  /** By value. */
  choices: Record<string, { label: string; hint: string }>;
}

export function ChoiceCards({ choices, ...group }: ChoiceCardsProps): ReactNode {
  const entries = Object.entries(choices);
  return (
    <Radio.Group {...group}>
      <SimpleGrid cols={{ base: 1, sm: entries.length }} spacing="xs">
        {entries.map(([value, { label, hint }]) => (
          <Radio.Card key={value} value={value} p="sm" display="flex">
            <Group wrap="nowrap" align="flex-start" gap="xs" mb="auto">
              <Radio.Indicator size="xs" mt={2} />
              <div>
                <Text fw={550}>{label}</Text>
                <Text size="xs" c="dimmed">
                  {hint}
                </Text>
              </div>
            </Group>
          </Radio.Card>
        ))}
      </SimpleGrid>
    </Radio.Group>
  );
}
