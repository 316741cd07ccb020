import { ActionIcon, Button, Menu } from '@mantine/core';
import { Ellipsis, type LucideIcon } from 'lucide-react';
import { useRef, type ReactNode } from 'react';
import { commonText } from '../i18n/common-text.ts';
import { useText } from '../i18n/language.ts';

export interface RowAction {
  label: string;
  icon: LucideIcon;
  danger?: boolean;
  run: () => void;
}

interface RowMenuProps {
  name: string;
  /** `false` stands for an action that does not apply. */
  actions: (RowAction | false)[];
  size?: string;
}

export function RowMenu({ name, actions, size }: RowMenuProps): ReactNode {
  const common = useText(commonText);
  const button = useRef<HTMLButtonElement>(null);
  const offered = actions.filter((action) => action !== false);
  if (offered.length === 0) return null;
  return (
    <Menu
      position="bottom-end"
      shadow="md"
      withInitialFocusPlaceholder={false}
      returnFocus={false}
      onClose={() => button.current?.focus()}
    >
      <Menu.Target>
        <ActionIcon ref={button} variant="default" size={size} aria-label={common.actionsFor(name)}>
          <Ellipsis size={16} />
        </ActionIcon>
      </Menu.Target>
      <Menu.Dropdown miw={160}>
        {offered.map(({ label, icon: Icon, danger, run }) => (
          <Menu.Item
            key={label}
            leftSection={<Icon size={15} />}
            c={danger ? 'var(--mantine-color-error)' : undefined}
            onClick={run}
          >
            {label}
          </Menu.Item>
        ))}
      </Menu.Dropdown>
    </Menu>
  );
}

/** The same actions as buttons, for the head of a page. */
export function ActionButtons({ actions }: { actions: RowAction[] }): ReactNode {
  return actions.map(({ label, icon: Icon, danger, run }) => (
    <Button
      key={label}
      variant="default"
      leftSection={<Icon size={15} />}
      c={danger ? 'var(--mantine-color-error)' : undefined}
      onClick={run}
    >
      {label}
    </Button>
  ));
}
