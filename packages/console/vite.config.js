import { defineConfig } from 'vite';

const gateway = process.env.SLUICE_URL ?? 'http://127.0.0.1:8080';

export default defineConfig({
  build: {
    // The content security policy allows no font or script in a data: URL.
    assetsInlineLimit: 0,
    // The first versions with light-dark(). Rewritten for older ones, it would not follow the theme switch.
    cssTarget: ['chrome123', 'firefox120', 'safari17.5'],
    reportCompressedSize: false,
    chunkSizeWarningLimit: 1200,
    license: { fileName: 'third-party-licenses.txt' },
    rolldownOptions: {
      checks: { pluginTimings: false, moduleLevelDirective: false },
      output: {
        // Left alone, each shared component and icon becomes a request of its own.
        codeSplitting: {
          groups: [
            { name: 'zod', test: /node_modules\/zod\//, priority: 1 },
            {
              name: 'kit',
              test: /node_modules\/(@mantine\/(?!charts)|lucide-react)|console\/src\/(api|forms|i18n|session|ui)\/(?!chart|markdown)/,
            },
          ],
        },
      },
    },
  },
  server: {
    // The sign-in cookie only serves same-origin requests, so the proxy speaks as the gateway's origin.
    proxy: {
      '^/(apis?/|openapi\\.json)': { target: gateway, changeOrigin: true, headers: { origin: gateway } },
    },
  },
});
