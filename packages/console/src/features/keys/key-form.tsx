import { Button, Checkbox, NativeSelect, SimpleGrid, TextInput, type ButtonProps } from '@mantine/core';
import { grantedScopes, scopeSchema, tierSchema } from '@sluice/contracts/core';
import { tierLimits, type Key, type KeyWithSecret } from '@sluice/contracts/public';
import { Plus } from 'lucide-react';
import type { ReactNode } from 'react';
import { api } from '../../api/client.ts';
import { ApiForm } from '../../forms/api-form.tsx';
import { CountInput, toCount } from '../../forms/count-input.tsx';
import { useApiForm } from '../../forms/use-api-form.ts';
import { commonText } from '../../i18n/common-text.ts';
import { useText } from '../../i18n/language.ts';
import { dateIn } from '../../session/dates.ts';
import { useSignedIn } from '../../session/session.ts';
import { Mono } from '../../ui/cells.tsx';
import { closeDialog, openDialog } from '../../ui/dialog.tsx';
import { toOptions } from '../../ui/filters.tsx';
import { showFreshKey } from './fresh-key.ts';
import { keyText } from './text.ts';

interface NewKeyProps {
  /** For an admin who makes a key for someone else. */
  accountId?: string;
  onMade?: (key: KeyWithSecret) => void;
}

export function KeyForm({ existing, accountId, onMade }: NewKeyProps & { existing?: Key }): ReactNode {
  const text = useText(keyText);
  const common = useText(commonText);
  const { isAdmin } = useSignedIn();
  const limits = existing ?? tierLimits.user;
  const expiryDate = existing?.expiresAt ? dateIn(undefined, new Date(existing.expiresAt)) : '';

  const [form, status] = useApiForm({
    initialValues: {
      name: existing?.name ?? '',
      scopes: scopeSchema.options.filter((scope) => existing?.scopes.includes(scope)),
      expiresAt: expiryDate,
      tier: existing?.tier ?? 'user',
      perMinute: toCount(limits.perMinute),
      perDay: toCount(limits.perDay),
    },
    async submit({ name, scopes, expiresAt, tier, perMinute, perDay }) {
      const body = {
        name,
        scopes,
        // The field holds only a day, so an untouched one must not move the instant.
        ...(expiresAt !== expiryDate && {
          expiresAt: expiresAt ? new Date(`${expiresAt}T23:59:59`).toJSON() : null,
        }),
        ...(isAdmin && { tier, perMinute: Number(perMinute), perDay: Number(perDay) }),
      };
      if (existing) return api.updateKey({ params: { id: existing.id }, body }).then(closeDialog);
      const key = await api.createKey({ body: { ...body, accountId } });
      showFreshKey(key);
      onMade?.(key);
    },
    done: existing && common.saved,
  });

  return (
    <ApiForm status={status} submitLabel={existing ? common.save : common.create}>
      <TextInput
        label={common.name}
        placeholder={text.namePlaceholder}
        required
        data-autofocus
        {...form.getInputProps('name')}
      />
      <Checkbox.Group label={text.scopes} description={text.scopesHint} {...form.getInputProps('scopes')}>
        <SimpleGrid cols={{ base: 1, xs: 2 }} spacing="xs" my="xs">
          {scopeSchema.options.map((scope) => {
            const locked =
              !isAdmin && grantedScopes.some((one) => one === scope) && !existing?.scopes.includes(scope);
            const hint = locked ? text.adminGrants : text.scopeHints[scope];
            return (
              <Checkbox
                key={scope}
                value={scope}
                label={<Mono>{scope}</Mono>}
                description={hint}
                disabled={locked}
              />
            );
          })}
        </SimpleGrid>
      </Checkbox.Group>
      {isAdmin && (
        <SimpleGrid cols={{ base: 1, xs: 3 }} spacing="xs">
          <NativeSelect
            label={text.tier}
            data={toOptions(text.tiers)}
            {...form.getInputProps('tier')}
            onChange={(event) => {
              const tier = tierSchema.parse(event.currentTarget.value);
              form.setValues({ tier, ...tierLimits[tier] });
            }}
          />
          <CountInput label={text.perMinute} required {...form.getInputProps('perMinute')} />
          <CountInput label={text.perDay} required {...form.getInputProps('perDay')} />
        </SimpleGrid>
      )}
      <TextInput
        type="date"
        max="9998-12-30"
        label={text.expires}
        description={text.expiresHint}
        {...form.getInputProps('expiresAt')}
      />
    </ApiForm>
  );
}

export function NewKeyButton({ accountId, onMade, ...button }: NewKeyProps & ButtonProps): ReactNode {
  const text = useText(keyText);
  return (
    <Button
      leftSection={<Plus size={16} />}
      onClick={() => openDialog(text.make, <KeyForm accountId={accountId} onMade={onMade} />, 'lg')}
      {...button}
    >
      {text.make}
    </Button>
  );
}
