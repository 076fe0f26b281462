// For scripts/windows/run.ts, which builds the package and the test games first.
export default {
  test: {
    include: [
      'test/windows/**/*.test.ts',
      'test/session/{stopping,recovery}.test.ts',
      'test/launch/{launching,hand-over,stdin}.test.ts',
    ],
    testTimeout: 120_000,
    hookTimeout: 120_000,
    // One desktop has one foreground window, and starting a worker is slow under Wine.
    fileParallelism: false,
    isolate: false,
    reporters: ['verbose'],
  },
};
