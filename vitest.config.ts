import { defineConfig } from 'vitest/config';
import { BaseSequencer, type TestSpecification } from 'vitest/node';

const LONG_FILES = /\/test\/(conformance\/re|explore\/|playtest\/judge\/|cli\/in|library\/)/;

/** Vitest goes by a file's size, and a short file that takes minutes would leave the other workers idle at the end. */
class LongestFirst extends BaseSequencer {
  override async sort(files: TestSpecification[]): Promise<TestSpecification[]> {
    const rank = ({ moduleId }: TestSpecification): number => Number(!LONG_FILES.test(moduleId));
    return (await super.sort(files)).sort((one, other) => rank(one) - rank(other));
  }
}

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
    sequence: { sequencer: LongestFirst },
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
