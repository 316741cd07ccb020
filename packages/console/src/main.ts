import { config } from 'zod/v4/core';

// zod probes for `eval` as it builds a schema, which the content security policy reports. The application is
// imported afterwards, so that no schema comes before this setting however the chunks are cut.
config({ jitless: true });
await import('./app/mount.tsx');
