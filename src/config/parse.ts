import { dirname, resolve } from 'node:path';
import type { ZodError } from 'zod';
import { GabsError } from '../base/errors.ts';
import { isObject, type JsonObject, jsonPointer } from '../base/json.ts';
import { didYouMean } from '../base/suggest.ts';
import type { Breach } from './breach.ts';
import { type Finding, ForgivingReader, type Path } from './forgive.ts';
import { cleanPath, foldGameId, gameIdProblem } from './paths.ts';
import { gameBreaches } from './rules.ts';
import { configJsonSchema, type Game, gameSchema, type Settings, settingsSchema } from './schema.ts';
import { parseConfigTree } from './syntax.ts';
import { locator } from './text-file.ts';

export interface GameEntry {
  id: string;
  name: string;
  warnings: string[];
  /** A game with a fault is disabled, and the rest of the file still works. */
  loaded: { game: Game; error?: undefined } | { game?: undefined; error: GabsError };
}

export interface Config {
  settings: Settings;
  games: Map<string, GameEntry>;
  warnings: string[];
  /** Set when an unknown key looks like `apiKey`, so that a typo cannot open the HTTP server. */
  misspeltApiKey?: string;
}

type Problem = Finding & Pick<Breach, 'modeIncompatible'>;

let fileSchema: ReturnType<typeof configJsonSchema> | undefined;

const POLICY_WORDS = ['policy', 'policies', 'allow', 'deny', 'maxcallspersecond', 'denycommands'];

/** Throws `config_invalid` when the file as a whole cannot be used. */
export function parseConfig(path: string, text: string): Config {
  fileSchema ??= configJsonSchema();
  const reader = new ForgivingReader(text);
  const { games: rawGames = {}, ...rawSettings } = reader.read(
    parseConfigTree(path, text),
    fileSchema,
    [],
  ) as JsonObject;

  const locate = locator(text);
  const describe = ({ path: at, offset, message }: Finding): string =>
    `${jsonPointer(at)}: ${message} (line ${locate(offset).line})`;
  const fatal = (prefix: Path, breach: Breach): Problem => {
    const at = [...prefix, ...breach.path];
    return { ...breach, path: at, offset: reader.offsetOf(at), fatal: true };
  };

  const findingsOf = new Map<unknown, Problem[]>();
  for (const finding of reader.findings) {
    const owner = finding.path[0] === 'games' ? finding.path[1] : undefined;
    findingsOf
      .set(owner, findingsOf.get(owner) ?? [])
      .get(owner)
      ?.push(failClosed(finding));
  }

  const settings = settingsSchema.safeParse(rawSettings, { reportInput: true });
  const general = [
    ...(findingsOf.get(undefined) ?? []),
    ...schemaBreaches(settings.error).map((one) => fatal([], one)),
  ];
  if (!isObject(rawGames))
    general.push(fatal([], { path: ['games'], message: 'Expected an object of id to game.' }));

  const broken = general.find((finding) => finding.fatal);
  if (broken)
    throw new GabsError('config_invalid', `${path}: ${describe(broken)}`, { ...locate(broken.offset) });

  const strayPolicies = general
    .filter((finding) => finding.path.length === 1 && looksLikePolicy(finding))
    .map((finding) => ({
      ...finding,
      fatal: true,
      message: 'A policy belongs inside a game. Move it there.',
    }));

  const games = new Map<string, GameEntry>();
  const folded = new Map<string, string>();
  for (const [id, raw] of Object.entries(rawGames as JsonObject)) {
    const { game, breaches } = readGame(id, raw, folded.get(foldGameId(id)), dirname(path));
    folded.set(foldGameId(id), id);

    const findings: Problem[] = [
      ...strayPolicies,
      ...(findingsOf.get(id) ?? []),
      ...breaches.map((breach) => fatal(['games', id], breach)),
    ];
    const faults = findings.filter((finding) => finding.fatal);
    const warnings = findings.filter((finding) => !finding.fatal).map(describe);
    const disabled = (): GabsError =>
      new GabsError(
        faults.every((fault) => fault.modeIncompatible) ? 'launch_mode_incompatible' : 'config_invalid',
        `Game "${id}" is disabled until ${path} is corrected. ${faults.slice(0, 3).map(describe).join(' ')}`,
        { gameId: id, ...locate(faults[0]?.offset ?? 0), issues: faults.map(describe) },
      );

    games.set(id, {
      id,
      name: game?.name ?? id,
      warnings,
      loaded: game && !faults[0] ? { game } : { error: disabled() },
    });
  }

  const nearApiKey = general.find((finding) => finding.resembles === 'apiKey');
  return {
    settings: settings.data as Settings,
    games,
    warnings: general.map(describe),
    misspeltApiKey: nearApiKey && describe(nearApiKey),
  };
}

function looksLikePolicy({ path, resembles }: Finding): boolean {
  return resembles === 'policy' || POLICY_WORDS.includes(String(path.at(-1)).toLowerCase());
}

/** A safety setting that is misspelt or misplaced must not leave the game unprotected. */
function failClosed(finding: Finding): Finding {
  const [root, , key] = finding.path;
  if (root !== 'games' || finding.path.length !== 3 || finding.fatal) return finding;
  if (!looksLikePolicy(finding)) return finding;

  const message = `Unknown key "${key}" looks like a safety setting. Did you mean "policy": {"allow", "deny"}?`;
  return { ...finding, fatal: true, message };
}

function readGame(
  id: string,
  raw: unknown,
  twin: string | undefined,
  folder: string,
): { game?: Game; breaches: Breach[] } {
  const idProblem = twin
    ? `This id differs from "${twin}" only by letter case. Rename one.`
    : gameIdProblem(id);
  if (idProblem) return { breaches: [{ path: [], message: idProblem }] };

  const { data, error } = gameSchema.safeParse(raw, { reportInput: true });
  if (!data) return { breaches: schemaBreaches(error) };
  if (data.id && foldGameId(data.id.trim()) !== foldGameId(id)) {
    return {
      breaches: [
        { path: ['id'], message: `The id "${data.id}" must equal the key "${id}", or be left out.` },
      ],
    };
  }

  const game: Game = {
    ...data,
    id,
    name: data.name || id,
    target: data.launchMode === 'CustomCommand' ? data.target.trim() : cleanPath(data.target),
    stopProcessName: data.stopProcessName?.trim() || undefined,
  };
  const { bridge } = game;
  if (bridge?.project) bridge.project = resolve(folder, bridge.project);
  if (bridge?.mods) bridge.mods = bridge.mods.map((mod) => resolve(folder, mod));
  return { game, breaches: [...gameBreaches(game)] };
}

function schemaBreaches(error: ZodError | undefined): Breach[] {
  return (error?.issues ?? []).map((issue) => {
    const hint =
      issue.code === 'invalid_value' ? didYouMean(String(issue.input), issue.values.map(String)) : '';
    return { path: issue.path as Path, message: `${issue.message}.${hint}` };
  });
}
