import { Group, NativeSelect, SimpleGrid, Stack, Textarea, TextInput } from '@mantine/core';
import type { PublishedApi } from '@sluice/contracts/public';
import { useEffect, useMemo, useRef, useState, type ReactNode } from 'react';
import { ApiForm } from '../../forms/api-form.tsx';
import { SecretInput } from '../../forms/secret-input.tsx';
import { useApiForm } from '../../forms/use-api-form.ts';
import { useText } from '../../i18n/language.ts';
import { useSignedIn } from '../../session/session.ts';
import { CodeBlock, monospace } from '../../ui/copy.tsx';
import { Section } from '../../ui/section.tsx';
import { useSetUrlState, useUrlText } from '../../ui/use-url-state.ts';
import { baseUrlOf } from '../catalogue/base-url.ts';
import { freshSecretOf } from '../keys/fresh-key.ts';
import { NewKeyButton } from '../keys/key-form.tsx';
import { curlLine } from '../reference/curl-line.ts';
import { httpMethods, readOperations } from '../reference/read-operations.ts';
import { plainRequest, sampleRequest, type SampleRequest } from '../reference/sample-request.ts';
import { callUrl } from './call-url.ts';
import { sendTrial, type TrialAnswer } from './send-trial.ts';
import { tryText } from './text.ts';
import { TrialResponse } from './trial-response.tsx';

const custom = 'custom';

function takesBody(method: string): boolean {
  return method !== 'GET' && method !== 'HEAD';
}

function requestOf({ environment, ...request }: SampleRequest & { environment: string }): SampleRequest {
  return {
    ...request,
    path: request.path.trim().replace(/^\/?/, '/'),
    headers:
      environment === 'production'
        ? request.headers
        : `X-Api-Environment: ${environment}\n${request.headers}`,
    body: takesBody(request.method) ? request.body : '',
  };
}

export function TryIt({ api }: { api: PublishedApi }): ReactNode {
  const text = useText(tryText);
  const { account } = useSignedIn();
  const setUrlState = useSetUrlState();
  const baseUrl = baseUrlOf(api);
  const needsKey = api.access !== 'open';
  const operations = useMemo(() => readOperations(api.openapi ?? {}), [api.openapi]);
  const operationId = useUrlText('op') ?? operations[0]?.id ?? custom;
  const sampleFor = (id: string): SampleRequest => {
    const operation = operations.find((one) => one.id === id);
    return operation ? sampleRequest(api.openapi ?? {}, operation) : plainRequest;
  };

  const [answer, setAnswer] = useState<TrialAnswer>();
  const running = useRef<AbortController>(undefined);
  const stop = (): void => running.current?.abort();
  useEffect(() => () => running.current?.abort(), []);

  const [form, status] = useApiForm({
    initialValues: {
      ...sampleFor(operationId),
      environment: 'production',
      key: needsKey ? (freshSecretOf(account.id) ?? '') : '',
    },
    validate({ path, key }) {
      const placeholder = /\{[\w.-]+\}/.exec(path)?.[0];
      return {
        path: placeholder && text.fillIn(placeholder),
        key: /[^!-~]/.test(key.trim()) && text.badSecret,
      };
    },
    async submit(values): Promise<void> {
      const url = callUrl(baseUrl, values.path);
      if (!url) return form.setFieldError('path', text.leavesApi);
      running.current = new AbortController();
      const { signal } = running.current;
      setAnswer(undefined);
      await sendTrial({ ...requestOf(values), url, key: values.key.trim(), signal }, setAnswer).catch(
        (error: unknown) => {
          if (!signal.aborted) throw error;
        },
      );
    },
  });

  return (
    <SimpleGrid cols={{ base: 1, lg: 2 }} spacing="lg" style={{ alignItems: 'start' }}>
      <Section title={text.request} description={text.requestHint}>
        <ApiForm status={status} submitLabel={text.send} onCancel={null}>
          {operations.length > 0 && (
            <NativeSelect
              label={text.operation}
              data={[...operations.map(({ id }) => id), { value: custom, label: text.custom }]}
              value={operationId}
              onChange={({ currentTarget: { value } }) => {
                setUrlState({ op: value });
                form.setValues(sampleFor(value));
              }}
            />
          )}
          <Group gap="xs" align="flex-start">
            <NativeSelect label={text.method} data={httpMethods} {...form.getInputProps('method')} />
            <TextInput
              label={text.path}
              flex="1 1 12rem"
              styles={monospace}
              {...form.getInputProps('path')}
            />
          </Group>
          {api.environments.length > 1 && (
            <NativeSelect
              label={text.environment}
              data={api.environments}
              {...form.getInputProps('environment')}
            />
          )}
          {needsKey && (
            <Group gap="xs" align="flex-start" wrap="nowrap">
              <SecretInput
                label={text.secret}
                description={text.secretHint}
                required
                autoComplete="one-time-code"
                flex={1}
                {...form.getInputProps('key')}
              />
              <NewKeyButton
                variant="default"
                mt={25}
                onMade={({ secret }) => form.setFieldValue('key', secret)}
              />
            </Group>
          )}
          <Textarea
            label={text.headers}
            description={text.headersHint}
            autosize
            styles={monospace}
            {...form.getInputProps('headers')}
          />
          {takesBody(form.values.method) && (
            <Textarea
              label={text.body}
              autosize
              minRows={4}
              maxRows={16}
              styles={monospace}
              {...form.getInputProps('body')}
            />
          )}
        </ApiForm>
      </Section>
      <Stack gap="lg">
        <CodeBlock label="curl" value={curlLine(baseUrl, requestOf(form.values), needsKey)} />
        <TrialResponse answer={answer} stop={status.pending ? stop : undefined} />
      </Stack>
    </SimpleGrid>
  );
}
