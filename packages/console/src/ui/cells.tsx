import { Anchor, Progress, Stack, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { commonText } from '../i18n/common-text.ts';
import { useFormat } from '../i18n/format.ts';
import { useText } from '../i18n/language.ts';

interface TitledProps {
  title: ReactNode;
  to?: string;
  below?: ReactNode;
  /** Sets the second line in a fixed-width face, for ids and addresses. */
  code?: boolean;
  plain?: boolean;
}

/** A name, with a quieter line below it. */
export function Titled({ title, to, below, code = false, plain = false }: TitledProps): ReactNode {
  return (
    <div>
      <Text component="div" fw={plain ? undefined : 550}>
        {to ? (
          <Anchor component={Link} to={to}>
            {title}
          </Anchor>
        ) : (
          title
        )}
      </Text>
      {below && (
        <Text component="div" size="xs" c="dimmed" ff={code ? 'monospace' : undefined} lineClamp={2}>
          {below}
        </Text>
      )}
    </div>
  );
}

/** How long ago, with the exact time on hover. */
export function Time({ at, exact = false }: { at: string | null | undefined; exact?: boolean }): ReactNode {
  const format = useFormat();
  const common = useText(commonText);
  if (!at) return <Muted>{common.never}</Muted>;
  return (
    <time dateTime={at} title={format.dateTime(at)}>
      {exact ? format.dateTime(at) : format.relative(at)}
    </time>
  );
}

export function Muted({ children }: { children: ReactNode }): ReactNode {
  return (
    <Text span inherit c="dimmed">
      {children}
    </Text>
  );
}

export function Mono({ children }: { children: ReactNode }): ReactNode {
  return (
    <Text span ff="monospace" fz={12.5} style={{ overflowWrap: 'anywhere' }}>
      {children}
    </Text>
  );
}

interface MeterProps {
  label: string;
  used: number;
  limit: number | null;
  below?: string;
}

export function Meter({ label, used, limit, below }: MeterProps): ReactNode {
  const format = useFormat();
  const common = useText(commonText);
  const share = limit === null ? 0 : Math.min(1, used / limit);
  return (
    <Stack gap={3} miw={120} maw={200}>
      <Text>
        {limit === null
          ? `${format.number(used)} / ${common.unlimited}`
          : common.usedOf(format.number(used), format.number(limit))}
      </Text>
      {limit !== null && (
        <Progress
          size={4}
          value={share * 100}
          aria-label={label}
          color={share >= 0.9 ? 'var(--series-bad)' : 'var(--series-main)'}
        />
      )}
      {below && (
        <Text size="xs" c="dimmed">
          {below}
        </Text>
      )}
    </Stack>
  );
}
