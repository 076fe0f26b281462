import { spawnSync } from 'node:child_process';
import { cpSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { type BuildOptions, build as esbuild, type Metafile } from 'esbuild';
import { LIBRARY_ENTRIES, writeDeclarations } from './bundle-library.ts';
import { bundlePage } from './bundle-page.ts';
import { fewChunks, trimUnused } from './bundle-plugins.ts';

const root = fileURLToPath(new URL('..', import.meta.url));
const outdir = join(root, 'dist');

// Bundled CommonJS packages expect these two names.
const commonJsShim = [
  "import { createRequire as __createRequire } from 'node:module';",
  'const require = __createRequire(import.meta.url), __filename = import.meta.filename;',
].join('');

/** Programs of their own, which share no chunk with `gabs`. */
const PROGRAMS = {
  'ctrl-c': 'src/os/windows/ctrl-c-main.ts',
  'demo-game': 'src/demo/main.ts',
  'display-watcher': 'src/launch/display/watcher.ts',
  'web-host': 'mods/web/host/main.ts',
  'window-printer': 'src/os/window/win32/printer.ts',
};

const OPTIONS = {
  absWorkingDir: root,
  bundle: true,
  format: 'esm',
  platform: 'node',
  target: 'node20',
  // jsonc-parser's `main` build cannot be bundled.
  mainFields: ['module', 'main'],
  // sharp, koffi, ps-list and istanbul find files beside themselves; inquirer is only for terminals.
  external: ['open', 'vitest', 'sharp', 'koffi', 'ps-list', 'inquirer', 'istanbul-*'],
  minifyWhitespace: true,
  minifySyntax: true,
  banner: { js: commonJsShim },
  plugins: [trimUnused],
  metafile: true,
  logLevel: 'warning',
} satisfies BuildOptions;

export async function build(): Promise<void> {
  const commit = spawnSync('git', ['rev-parse', '--short', 'HEAD'], { cwd: root, encoding: 'utf8' }).stdout;

  rmSync(outdir, { recursive: true, force: true });
  // One by one, so that each starts with its own code alone, and without what it imports on first use.
  const programs = await Promise.all(
    Object.entries(PROGRAMS).map(([name, path]) =>
      esbuild({ ...OPTIONS, entryPoints: { [name]: path }, outdir, splitting: true }),
    ),
  );
  const { metafile } = await esbuild({
    ...OPTIONS,
    entryPoints: { gabs: 'src/main.ts', ...LIBRARY_ENTRIES },
    outdir,
    splitting: true,
    define: { 'process.env.GABS_BUILD_COMMIT': JSON.stringify(commit?.trim() || 'unknown') },
    plugins: [fewChunks(join(root, 'src/cli/program.ts')), trimUnused],
  });

  // Luanti lets a mod read only its own folder, which users also copy alone.
  cpSync(join(root, 'mods/lua-gabp'), join(root, 'mods/luanti/gabp'), { recursive: true });

  const inPage = {
    entryPoints: { 'web-page': 'mods/web/page/main.ts' },
    format: 'iife',
    target: 'chrome120',
  } as const;
  await esbuild({ absWorkingDir: root, bundle: true, outdir, logLevel: 'warning', ...inPage });
  const page = await bundlePage(root);
  writeDeclarations(root);
  const inputs = Object.assign(
    { ...metafile.inputs, ...page.inputs },
    ...programs.map((one) => one.metafile.inputs),
  );
  writeFileSync(join(outdir, 'THIRD-PARTY-LICENSES.txt'), licences({ ...metafile, inputs }));
}

function licences(metafile: Metafile): string {
  const folders = Object.keys(metafile.inputs).flatMap(
    (input) => input.match(/^.*node_modules\/(?:@[^/]+\/)?[^/]+/) ?? [],
  );

  return [...new Set(folders)]
    .map((folder) => {
      const { name, version, license } = JSON.parse(readFileSync(join(root, folder, 'package.json'), 'utf8'));
      const file = readdirSync(join(root, folder)).find((entry) => /^licen[cs]e/i.test(entry));
      return `${name} ${version} (${license})\n\n${file ? readFileSync(join(root, folder, file), 'utf8') : ''}`;
    })
    .join('\n---\n\n');
}
