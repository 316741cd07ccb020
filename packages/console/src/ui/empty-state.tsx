import { Box, Stack, Text } from '@mantine/core';
import type { LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import { IconTile, type Tone } from './tag.tsx';

export interface EmptyStateProps {
  icon: LucideIcon;
  tone?: Tone;
  title: string;
  body?: ReactNode;
  action?: ReactNode;
}

export function EmptyState({ icon, tone, title, body, action }: EmptyStateProps): ReactNode {
  return (
    <Stack align="center" gap={4} px="lg" py={44} ta="center">
      <IconTile icon={icon} tone={tone} size={48} />
      <Text size="md" fw={600} mt="xs">
        {title}
      </Text>
      {body && (
        <Text c="dimmed" maw="28rem">
          {body}
        </Text>
      )}
      {action && <Box mt="sm">{action}</Box>}
    </Stack>
  );
}
