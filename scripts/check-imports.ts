import { readdirSync, readFileSync } from 'node:fs';
import { posix, sep } from 'node:path';

/** Highest first. Rooms in one group do not import each other. */
const GROUPS = [
  ['main.ts'],
  ['cli'],
  ['library', 'explore'],
  ['mcp', 'playtest', 'viewer'],
  ['tools', 'pages'],
  ['replay'],
  ['steps'],
  ['calls'],
  ['session'],
  ['coverage'],
  ['bridge', 'launch', 'shape', 'trace'],
  ['logs'],
  ['config', 'os'],
  ['base'],
];

/** What only some places may use. */
const RESERVED: { use: RegExp; places: string[]; reason: string }[] = [
  { use: /['"]@modelcontextprotocol\//, places: ['mcp/'], reason: 'only mcp/ imports the MCP SDK' },
  {
    use: /(?:from |import\(|\)\(|require\()'(?:koffi|x11)'/,
    places: ['os/'],
    reason: 'only os/ imports the FFI and X11',
  },
  {
    use: /process\.platform/,
    places: ['os/', 'cli/setup/', 'cli/clients.ts', 'base/system.ts'],
    reason: 'only os/ and cli/setup/ ask which system this is',
  },
  {
    use: /JSON\.stringify\(/,
    places: ['base/json.ts', 'demo/', 'viewer/page/'],
    reason: 'JSON.stringify throws on a bigint: use toJson or toExactJson from base/json.ts',
  },
];

const roomOf = (file: string): string => file.split('/')[0] ?? file;
const rankOf = (file: string): number => GROUPS.findIndex((group) => group.includes(roomOf(file)));

function wrongDirection(file: string, target: string): string | undefined {
  if (roomOf(target) === roomOf(file)) return undefined;
  if (roomOf(target) === 'demo') return 'the demo game is its own program';
  if (roomOf(file) === 'demo')
    return target === 'bridge/gabp/frames.ts' ? undefined : 'the demo game shares only the framing';
  return rankOf(target) > rankOf(file) ? undefined : 'imports run downward only';
}

const sources = new Map(
  readdirSync('src', { recursive: true, encoding: 'utf8' })
    .map((file) => file.split(sep).join('/'))
    .filter((file) => /\.tsx?$/.test(file))
    .map((file) => [file, readFileSync(`src/${file}`, 'utf8')]),
);

/** Type imports and dynamic ones count too. */
const importsOf = (file: string): string[] =>
  [...(sources.get(file) ?? '').matchAll(/(?:from |import |import\(\s*)'(\.[^']+)'/g)]
    .map(([, specifier = '']) => posix.join(posix.dirname(file), specifier))
    .filter((target) => sources.has(target));

const problems: string[] = [];
const visited = new Set<string>();

function findCircles(file: string, trail: string[]): void {
  if (trail.includes(file))
    problems.push(`A circle: ${[...trail.slice(trail.indexOf(file)), file].join(' > ')}`);
  if (visited.has(file)) return;
  visited.add(file);
  for (const target of new Set(importsOf(file))) findCircles(target, [...trail, file]);
}

for (const [file, source] of sources) {
  if (rankOf(file) === -1 && roomOf(file) !== 'demo') problems.push(`src/${file} is in no room`);
  for (const { use, places, reason } of RESERVED) {
    if (use.test(source) && !places.some((place) => file.startsWith(place)))
      problems.push(`src/${file}: ${reason}`);
  }
  for (const target of importsOf(file)) {
    const reason = wrongDirection(file, target);
    if (reason) problems.push(`src/${file} imports ${target}: ${reason}`);
  }
  findCircles(file, []);
}

console.log(problems.join('\n') || `Imports run one way in all ${sources.size} files.`);
process.exitCode = problems.length > 0 ? 1 : 0;
