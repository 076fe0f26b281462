import fc from 'fast-check';

fc.configureGlobal({ seed: Number(process.env.GABS_TEST_SEED ?? 20_240_229), numRuns: 200 });
