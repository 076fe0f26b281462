import { defineConfig } from 'vitest/config';

// A test's time includes its game's start.
export default defineConfig({ test: { testTimeout: 60_000 } });
