import { Box, Group, Paper, Text, Title } from '@mantine/core';
import type { ReactNode } from 'react';

interface SectionProps {
  title?: string;
  description?: ReactNode;
  actions?: ReactNode;
  /** For tables and lists, which run from edge to edge. */
  flush?: boolean;
  children: ReactNode;
}

export function Section({ title, description, actions, flush = false, children }: SectionProps): ReactNode {
  return (
    <Paper component="section" withBorder miw={0} style={{ overflow: 'clip' }}>
      {title && (
        <Group justify="space-between" align="flex-start" gap="xs" px="lg" pt="md" pb={flush ? 'sm' : 0}>
          <Box flex="1 1 12rem" miw={0}>
            <Title order={2}>{title}</Title>
            {description && (
              <Text c="dimmed" mt={2}>
                {description}
              </Text>
            )}
          </Box>
          {actions && <Group gap="xs">{actions}</Group>}
        </Group>
      )}
      {flush ? (
        children
      ) : (
        <Box p="lg" pt={title ? 'md' : 'lg'}>
          {children}
        </Box>
      )}
    </Paper>
  );
}
