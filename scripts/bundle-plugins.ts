// What makes `gabs server` start quickly.

import { dirname, resolve } from 'node:path';
import type { Plugin } from 'esbuild';

/** Matches a path that ends in this pattern, with either separator. */
const endingIn = (pattern: string): RegExp => new RegExp(`${pattern.replaceAll('/', '[\\\\/]')}$`);

const UNUSED = {
  'zod/v4/locales/index.js': "export { default as en } from './en.js';",
  // The SDK wants a schema validator only to elicit, which GABS never does.
  'modelcontextprotocol/server/dist/shimsNode.mjs':
    'export class DefaultJsonSchemaValidator {}; const { process } = globalThis; export { process };',
  // The log has a destination of its own, so pino never writes to a file or starts a worker.
  'pino/lib/transport.js': '',
  'sonic-boom/index.js': 'module.exports = class {};',
};

export const trimUnused: Plugin = {
  name: 'trim-unused',
  setup(bundler) {
    for (const [path, contents] of Object.entries(UNUSED))
      bundler.onLoad({ filter: endingIn(path) }, () => ({ contents }));
  },
};

/**
 * esbuild makes a chunk of each set of files that the same lazy imports reach, which would cut the
 * start into 50 files. Here every lazy import reaches all of `core`, which is loaded by then anyway.
 */
export const fewChunks = (core: string): Plugin => ({
  name: 'few-chunks',
  setup(bundler) {
    bundler.onResolve({ filter: /^\..*\.ts$/ }, ({ kind, path, resolveDir }) =>
      kind === 'dynamic-import' ? { path: resolve(resolveDir, path), suffix: '?lazy' } : undefined,
    );
    bundler.onLoad({ filter: /\.ts$/ }, ({ path, suffix }) =>
      suffix
        ? {
            contents: `import ${JSON.stringify(core)}; export * from ${JSON.stringify(path)};`,
            resolveDir: dirname(path),
          }
        : undefined,
    );
  },
});
