import { createClient } from '@sluice/client';
import { currentLanguage } from '../i18n/language.ts';

/** With no key, calls are made with the sign-in cookie. Only reads are retried, by the query client. */
export const api = createClient({ baseUrl: '', language: currentLanguage, retries: 0 });
