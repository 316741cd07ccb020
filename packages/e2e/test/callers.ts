import { randomUUID } from 'node:crypto';
import { scopeSchema, type Role, type Scope, type Tier } from '@sluice/contracts/core';
import type { Account, KeyWithSecret } from '@sluice/contracts/public';
import { testAdmin, type TestAgent, type TestProcess } from '@sluice/testkit';

/** A start that includes the gateway. */
type Gateway = Pick<TestProcess, 'publicAgent' | 'publicUrl'>;

export interface AccountOptions {
  email?: string;
  name?: string;
  role?: Role;
  /** Hashing one is slow, so give it only to an account that signs in. */
  password?: string;
}

export interface KeyOptions {
  name?: string;
  /** Every scope by default. */
  scopes?: readonly Scope[];
  tier?: Tier;
  /** Both limits are a million by default, so that no test meets them by chance. */
  perMinute?: number;
  perDay?: number;
  expiresAt?: string;
}

export interface TestUser {
  account: Account;
  key: KeyWithSecret;
  /** Calls the public port with the key. */
  agent: TestAgent;
}

export function adminAgent(gateway: Gateway): TestAgent {
  return gateway.publicAgent(testAdmin.key);
}

async function createAsAdmin(gateway: Gateway, path: string, body: object) {
  const response = await adminAgent(gateway).post(path).send(body);
  if (response.status !== 201) throw new Error(`POST ${path} answered ${response.status} ${response.text}`);
  return response.body;
}

function createAccount(gateway: Gateway, options: AccountOptions = {}): Promise<Account> {
  const name = `user-${randomUUID().slice(0, 8)}`;
  return createAsAdmin(gateway, '/api/v1/accounts', { email: `${name}@sluice.test`, name, ...options });
}

/** A user's account holds at most 20 live keys; an admin's has no cap. */
export function createKey(
  gateway: Gateway,
  accountId: string,
  options: KeyOptions = {},
): Promise<KeyWithSecret> {
  const defaults = { name: 'test key', scopes: scopeSchema.options, perMinute: 1_000_000, perDay: 1_000_000 };
  return createAsAdmin(gateway, '/api/v1/keys', { accountId, ...defaults, ...options });
}

/** A new account with one key. `name` is the account's. */
export async function createUser(
  gateway: Gateway,
  { email, name, role, password, ...keyOptions }: AccountOptions & KeyOptions = {},
): Promise<TestUser> {
  const account = await createAccount(gateway, {
    role,
    password,
    ...(email && { email }),
    ...(name && { name }),
  });
  const key = await createKey(gateway, account.id, keyOptions);
  return { account, key, agent: gateway.publicAgent(key.secret) };
}

/** An agent that calls as the console does: with the sign-in cookie, from the gateway's own origin. */
export async function signIn(gateway: Gateway, email: string, password: string): Promise<TestAgent> {
  const agent = gateway.publicAgent().set('origin', String(gateway.publicUrl));
  await agent.post('/api/v1/auth/sign-in').send({ email, password }).expect(200);
  return agent;
}
