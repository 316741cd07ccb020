import { Group } from '@mantine/core';
import type { LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import classes from './tone.module.css';

export type Tone = 'good' | 'waiting' | 'bad' | 'info' | 'special' | 'neutral';

interface TagProps {
  tone?: Tone;
  children: ReactNode;
}

export function Tag({ tone = 'neutral', children }: TagProps): ReactNode {
  return (
    <span className={classes.tag} data-tone={tone}>
      {children}
    </span>
  );
}

export function Tags({ values }: { values: readonly string[] }): ReactNode {
  return (
    <Group gap={4} maw="22rem">
      {values.map((value) => (
        <Tag key={value}>{value}</Tag>
      ))}
    </Group>
  );
}

export function Status({ tone = 'neutral', children }: TagProps): ReactNode {
  return (
    <span className={`${classes.tag} ${classes.status}`} data-tone={tone}>
      {children}
    </span>
  );
}

export function HttpStatus({ status }: { status: number }): ReactNode {
  return <Tag tone={status >= 500 ? 'bad' : status >= 300 ? 'waiting' : 'good'}>{status}</Tag>;
}

export const methodTones: Record<string, Tone> = {
  GET: 'info',
  POST: 'good',
  PUT: 'waiting',
  PATCH: 'special',
  DELETE: 'bad',
};

export function HttpMethod({ method }: { method: string }): ReactNode {
  return <Tag tone={methodTones[method]}>{method}</Tag>;
}

export function IconTile(props: { icon: LucideIcon; tone?: Tone; size?: number }): ReactNode {
  const { icon: Icon, tone = 'info', size = 36 } = props;
  return (
    <span className={classes.icon} data-tone={tone} style={{ width: size, height: size }}>
      <Icon size={size / 2} />
    </span>
  );
}
