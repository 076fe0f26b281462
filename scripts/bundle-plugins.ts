// What makes `gabs server` start quickly.

import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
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

export const prebuiltSchemas = (json: string): Plugin => ({
  name: 'prebuilt-schemas',
  setup(bundler) {
    bundler.onLoad({ filter: endingIn('src/base/prebuilt.ts') }, ({ path }) => ({
      contents: readFileSync(path, 'utf8').replace('= {};', () => `= JSON.parse(${JSON.stringify(json)});`),
      loader: 'ts',
    }));
  },
});

/** A whole `const …Schema = …;`, which ends on its first line or on the next one that is indented no further. */
const SCHEMA_STATEMENT =
  /^(\t?)(const \w+Schema(?:\$\d+)? = )(?!\(|async )(.*?(?:\n\1[\t\])}].*?)*?);$(?!\n\1[\t\])}])/gm;

const ON_FIRST_USE = `
function onFirstUse(build) {
  let schema;
  return new Proxy({}, {
    get: (_, key) => (schema ??= build())[key],
    has: (_, key) => key in (schema ??= build()),
    getPrototypeOf: () => Object.getPrototypeOf(schema ??= build()),
  });
}`;

/** The SDK parses a message anew each time it asks which kind it is. mcp/messages.ts has validated it by then. */
const KIND_CHECK =
  /JSONRPC(Request|Notification|ResultResponse|ErrorResponse)Schema\.safeParse\(value\)\.success/g;
const KINDS: Record<string, string> = {
  Request: '"method" in value && "id" in value',
  Notification: '"method" in value && !("id" in value)',
  ResultResponse: '"result" in value',
  ErrorResponse: '"error" in value',
};

/** The SDK builds some 500 zod schemas before its first answer, and uses about 20. */
export const lazySdkSchemas: Plugin = {
  name: 'lazy-sdk-schemas',
  setup(bundler) {
    const filter = endingIn('modelcontextprotocol/(core/dist/(schemas|auth)|server/dist/src)-[\\w-]+.mjs');
    bundler.onLoad({ filter }, ({ path }) => {
      const source = readFileSync(path, 'utf8');
      const contents = source.replace(SCHEMA_STATEMENT, '$1$2/* @__PURE__ */ onFirstUse(() => $3);');
      assert.notEqual(contents, source, `${path} no longer declares its schemas as this plugin expects.`);
      const checked = contents.replace(
        KIND_CHECK,
        (_, kind: string) => `(value?.jsonrpc === "2.0" && ${KINDS[kind]})`,
      );
      return { contents: checked + ON_FIRST_USE };
    });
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
