// The samples stand for files that users already have. Add new ones; never edit one to make a test pass.
import { cpSync, mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { expect, onTestFinished, test } from 'vitest';
import { parse as parseYaml } from 'yaml';
import { currentInterface, SEPARATOR } from '../../scripts/generate/interface.ts';
import { parseExactJson } from '../../src/base/json.ts';
import { parseConfig } from '../../src/config/parse.ts';
import { launchKey } from '../../src/launch/claim/claim.ts';
import { ClaimStore } from '../../src/launch/claim/claim-store.ts';
import { readLastGood } from '../../src/launch/claim/last-good.ts';
import { readLastLaunch } from '../../src/launch/claim/last-launch.ts';
import { changedSettings } from '../../src/launch/claim/launch-settings.ts';
import type { GameHome } from '../../src/launch/game-home.ts';
import { readBridgeFile } from '../../src/launch/plan/endpoint.ts';
import { marksBeside } from '../../src/replay/checkpoints.ts';
import { loadScenario } from '../../src/steps/scenario.ts';
import { findTool, TOOL_NAMES } from '../../src/tools/registry.ts';

const root = fileURLToPath(new URL('samples', import.meta.url));
const samples = (name: string) =>
  readdirSync(root, { recursive: true, encoding: 'utf8' }).filter((file) => file.endsWith(name));
const text = (file: string) => readFileSync(join(root, file), 'utf8');
const data = (file: string) => (file.endsWith('.yaml') ? parseYaml(text(file)) : parseExactJson(text(file)));
const homeOf = (file: string) => ({ gameId: 'colony', folder: join(root, dirname(file)) }) as GameHome;

test.each(samples('config.json'))('%s loads whole, without a warning', (file) => {
  const { games, ...settings } = data(file);
  const config = parseConfig(file, text(file));

  expect(config.warnings).toEqual([]);
  expect(config.settings).toMatchObject(settings);
  for (const [id, game] of Object.entries(games)) {
    // A project's path is made absolute, which on Windows gives it a drive.
    if (game.bridge?.project) game.bridge.project = resolve(game.bridge.project);
    if (game.bridge?.mods) game.bridge.mods = game.bridge.mods.map((mod) => resolve(mod));
    expect(config.games.get(id)).toMatchObject({ warnings: [], loaded: { game } });
  }
});

test.each(samples('scenario.yaml'))('%s loads whole', (file) => {
  const { steps, invariants = [], ...head } = data(file);
  const earlier = head.from ? data(join(dirname(file), head.from)).steps : [];
  const loaded = (written: { expect?: unknown }[]) =>
    written.map((step) => (step.expect ? { ...step, expect: [step.expect].flat() } : step));

  expect(
    loadScenario(join(root, file), 'unnamed', { findTool, toolNames: TOOL_NAMES, configDir: root }),
  ).toMatchObject({
    problems: [],
    scenario: { ...head, steps: loaded([...earlier, ...steps]), invariants: loaded(invariants) },
  });
});

test.each(samples('-fingerprints.json'))('%s still belongs to its checkpoint', (file) => {
  expect(marksBeside(join(root, file.replace('-fingerprints.json', '')))).toEqual(data(file).marks);
});

test.each(samples('runtime.json'))('%s loads whole, and a rewrite loses nothing', async (file) => {
  const folder = mkdtempSync(join(tmpdir(), 'gabs-compat-'));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  cpSync(homeOf(file).folder, folder, { recursive: true });
  const claims = new ClaimStore(folder, 'colony');
  const stored = data(file);

  expect(claims.read()).toEqual(stored);

  await claims.update(launchKey(stored), new AbortController().signal, () => ({ ownerPid: 42 }));
  expect(parseExactJson(readFileSync(claims.path, 'utf8'))).toEqual({
    ...stored,
    ownerPid: 42,
    generation: stored.generation + 1,
    updatedAt: expect.any(String),
  });
});

test.each(samples('bridge.json'))('%s gives its endpoint', (file) => {
  const { port, token } = data(file);
  expect(readBridgeFile(homeOf(file))).toEqual({ port, token });
});

test.each(samples('last-launch.json'))('%s loads whole', (file) => {
  expect(readLastLaunch(homeOf(file))).toEqual(data(file));
});

test.each(samples('last-good.json'))('%s loads whole, and still fits its config', (file) => {
  const launches = readLastGood(homeOf(file));
  const config = join(dirname(file), 'config.json');
  const { game } = parseConfig(config, text(config)).games.get('colony').loaded;

  expect(launches).toEqual(data(file).launches);
  expect(launches.map(({ settings, profile }) => changedSettings(settings, game, profile))).toEqual([[]]);
});

function uses(value: unknown, [key, ...rest]: string[]): boolean {
  if (key === undefined) return value !== undefined;
  if (typeof value !== 'object' || value === null) return false;
  const members = key === '*' ? Object.values(value) : [(value as Record<string, unknown>)[key]];
  return members.some((member) => uses(member, rest));
}

test.each([
  ['config', 'config.json'],
  ['scenario', 'scenario.yaml'],
])('every %s key is in a sample', (kind, name) => {
  const files = samples(name).map(data);
  // Invariants and teardown have the grammar of steps, and an allowed value is not a key.
  const keys = Object.keys(currentInterface()).filter(
    (path) => path.startsWith(kind) && !/(invariants|teardown) >|> =/.test(path),
  );

  expect(keys.filter((path) => !files.some((file) => uses(file, path.split(SEPARATOR).slice(1))))).toEqual(
    [],
  );
});
