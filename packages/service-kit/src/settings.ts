import { z } from 'zod';
import { StartupError } from './startup-error.ts';

export type Environment = Record<string, string | undefined>;

/** Parses environment variables. An empty one counts as unset; a bad one is named, its value never shown. */
export function parseSettings<Settings>(schema: z.ZodType<Settings>, env: Environment): Settings {
  const given = Object.fromEntries(
    Object.entries(env).filter(([, value]) => value !== undefined && value !== ''),
  );
  const result = schema.safeParse(given, {
    error: (issue) => (issue.input === undefined ? 'must be set' : undefined),
  });
  if (result.success) return result.data;
  const faults = result.error.issues.map(
    (issue) => `${String(issue.path[0] ?? 'settings')}: ${issue.message}`,
  );
  throw new StartupError(`Bad setting ${faults.join('; ')}`);
}

const notAPort = 'must be a port number from 0 to 65535';
export const portSetting = z.coerce.number(notAPort).int(notAPort).min(0, notAPort).max(65_535, notAPort);

const notACount = 'must be a positive whole number';
export const countSetting = z.coerce.number(notACount).int(notACount).min(1, notACount);

export const httpUrlSetting = z
  .url({ protocol: /^https?$/, error: 'must be an http or https URL' })
  .transform((url) => url.replace(/\/+$/, ''));

/** A comma-separated list. Pipe it into the schema of the items. */
export const listSetting = z.string().transform((text) =>
  text
    .split(',')
    .map((item) => item.trim())
    .filter((item) => item !== ''),
);

function isTimeZone(timeZone: string): boolean {
  try {
    return Boolean(new Intl.DateTimeFormat('en', { timeZone }));
  } catch {
    return false;
  }
}

export const timeZoneSetting = z.string().refine(isTimeZone, 'must be an IANA time zone, like Asia/Shanghai');
