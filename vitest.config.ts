import { defineConfig } from 'vitest/config';

const shared = {
  testTimeout: 60_000,
  hookTimeout: 60_000,
  setupFiles: ['test/support/seed.ts'],
  // The tests start Node thousands of times and need no TLS. Reading these would add a tenth of a second to each.
  env: { NODE_EXTRA_CA_CERTS: '' },
};

export default defineConfig({
  test: {
    globalSetup: ['test/support/build.ts'],
    // The tests mostly wait on child processes, so a few workers pay even on two cores.
    maxWorkers: 3,
    projects: [
      {
        test: {
          ...shared,
          name: 'main',
          include: ['test/**/*.test.ts'],
          exclude: ['test/{clients,windows}/**', 'test/**/*.interop.test.ts'],
        },
      },
      { test: { ...shared, name: 'interop', include: ['test/**/*.interop.test.ts'], testTimeout: 180_000 } },
      { test: { ...shared, name: 'clients', include: ['test/clients/**/*.test.ts'], testTimeout: 300_000 } },
    ],
  },
});
