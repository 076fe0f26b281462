import { stringify } from 'yaml';
import { createWorld, type Json, mod } from './world.ts';

const MISFORTUNES = new URL('../fixtures/misfortunes.mjs', import.meta.url).href;

/** The misbehaving mod, which `suffer` can also make deadlock, hang up or throw as it stops. */
export function unluckyMod(options: object = {}, entry: object = {}) {
  const game = mod(options, entry);
  return { ...game, args: ['--import', MISFORTUNES, ...game.args] };
}

export const suffer = (text: string) => [
  { tool: 'proc/print', arguments: { text } },
  { wait: { log: text } },
];

/** A world in which `run` writes scenarios for the game `g`, each a list of steps or a whole file, and tests them. */
export function createSuite(games: object = { g: unluckyMod({}, { parallel: true }) }) {
  const world = createWorld(games);

  async function run(scenarios: Record<string, object>, flags: string[] = [], env: object = {}) {
    const files = Object.entries(scenarios).map(([name, scenario]) =>
      world.write(
        `${name}.yaml`,
        stringify({ game: 'g', ...(Array.isArray(scenario) ? { steps: scenario } : scenario) }),
      ),
    );
    const done = await world.gabs(['test', ...files, '--json', '--grace', '1s', ...flags], { env }).done;
    const byName: Json = Object.fromEntries((done.json?.scenarios ?? []).map((one) => [one.name, one]));
    return { ...done, byName };
  }
  return { ...world, run };
}

/** Each scenario's failure as "code: message", or else its status. */
export const verdicts = ({ byName }: { byName: Json }) =>
  Object.fromEntries(
    Object.entries<Json>(byName).map(([name, { failure, status }]) => [
      name,
      failure ? `${failure.code}: ${failure.message}` : status,
    ]),
  );
