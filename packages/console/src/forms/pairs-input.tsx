import { ActionIcon, Button, Group, Input, Stack, TextInput } from '@mantine/core';
import type { FormErrors } from '@mantine/form';
import { Plus, X } from 'lucide-react';
import type { ReactNode } from 'react';
import { commonText } from '../i18n/common-text.ts';
import { useText } from '../i18n/language.ts';
import { monospace } from '../ui/copy.tsx';

export interface Pair {
  name: string;
  value: string;
}

export function fromPairs(pairs: Pair[]): Record<string, string> {
  return Object.fromEntries(pairs.map(({ name, value }) => [name.trim(), value.trim()]));
}

/** Two rows of one name would silently become one. */
export function findRepeatedNames(field: string, pairs: Pair[], message: string): FormErrors {
  const names = pairs.map(({ name }) => name.trim());
  return Object.fromEntries(
    names.map((name, row) => [`${field}.${row}.name`, names.indexOf(name) < row && message]),
  );
}

interface PairsInputProps {
  field: string;
  pairs: Pair[];
  onChange: (pairs: Pair[]) => void;
  inputProps: (path: string) => object;
  words: { label: string; hint: string; name: string; value: string; add: string };
  secret?: boolean;
}

export function PairsInput({
  field,
  pairs,
  onChange,
  inputProps,
  words,
  secret,
}: PairsInputProps): ReactNode {
  const common = useText(commonText);
  return (
    <Stack gap="xs" role="group" aria-label={words.label}>
      <div>
        <Input.Label labelElement="div">{words.label}</Input.Label>
        <Input.Description>{words.hint}</Input.Description>
      </div>
      {pairs.map((_pair, row) => (
        <Group key={row} gap="xs" align="flex-start">
          <TextInput
            aria-label={`${words.name} ${row + 1}`}
            placeholder={words.name}
            required
            w="11rem"
            styles={monospace}
            {...inputProps(`${field}.${row}.name`)}
          />
          <TextInput
            aria-label={`${words.value} ${row + 1}`}
            placeholder={words.value}
            type={secret ? 'password' : 'text'}
            autoComplete={secret ? 'one-time-code' : 'off'}
            required
            flex="1 1 12rem"
            styles={monospace}
            {...inputProps(`${field}.${row}.value`)}
          />
          <ActionIcon
            variant="default"
            size="input-sm"
            aria-label={`${common.remove}: ${words.name} ${row + 1}`}
            onClick={() => onChange(pairs.toSpliced(row, 1))}
          >
            <X size={15} />
          </ActionIcon>
        </Group>
      ))}
      <Button
        variant="default"
        size="xs"
        w="fit-content"
        leftSection={<Plus size={14} />}
        onClick={() => onChange([...pairs, { name: '', value: '' }])}
      >
        {words.add}
      </Button>
    </Stack>
  );
}
