import { readdirSync, readFileSync } from 'node:fs';
import { posix, sep } from 'node:path';

/** Highest first. Files directly in `src/`, other than main.ts, are the lowest layer. */
const layers = [
  ['main.ts'],
  ['cli'],
  ['mcp', 'playtest'],
  ['tools'],
  ['session'],
  ['shape', 'bridge', 'launch'],
  ['config'],
];

const partOf = (file: string): string => file.split('/')[0] ?? file;

function rankOf(file: string): number {
  const rank = layers.findIndex((layer) => layer.includes(partOf(file)));
  return rank === -1 ? layers.length : rank;
}

function violation(file: string, specifier: string): string | undefined {
  if (specifier.startsWith('@modelcontextprotocol/') && partOf(file) !== 'mcp') {
    return 'only mcp/ may import the MCP SDK';
  }
  if (!specifier.startsWith('.')) return undefined;

  const target = posix.join(posix.dirname(file), specifier);
  if (partOf(target) === partOf(file) || target === '../package.json') return undefined;
  if (partOf(target) === 'demo') return 'the demo game is its own program';
  if (partOf(file) === 'demo') {
    return target === 'bridge/gabp/frames.ts' ? undefined : 'the demo game shares only the framing';
  }
  if (!file.includes('/') && file !== 'main.ts' && !target.includes('/') && target !== 'main.ts')
    return undefined;
  return rankOf(target) > rankOf(file) ? undefined : 'imports run downward only';
}

const files = readdirSync('src', { recursive: true, encoding: 'utf8' })
  .map((file) => file.split(sep).join('/'))
  .filter((file) => file.endsWith('.ts'));

const problems = files.flatMap((file) => {
  if (file.includes('/') && partOf(file) !== 'demo' && rankOf(file) === layers.length) {
    return [`src/${file}: its folder is in no layer`];
  }
  const imports = readFileSync(`src/${file}`, 'utf8').matchAll(/(?:from |import |import\(\s*)'([^']+)'/g);
  return [...imports].flatMap(([, specifier = '']) => {
    const reason = violation(file, specifier);
    return reason ? [`src/${file} imports ${specifier}: ${reason}`] : [];
  });
});

console.log(problems.join('\n') || `Imports run one way in all ${files.length} files.`);
process.exitCode = problems.length > 0 ? 1 : 0;
