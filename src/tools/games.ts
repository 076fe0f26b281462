import * as z from 'zod';
import { nextAction } from '../base/errors.ts';
import type { JsonObject } from '../base/json.ts';
import { defineTool, gameId, optionalGameId, type Tool } from '../calls/tool.ts';
import { DEFAULT_MAX_LENGTH } from '../config/inputs.ts';
import { validationWarnings } from '../config/rules.ts';
import type { LaunchInput } from '../config/schema.ts';
import type { Snapshot } from '../config/store.ts';
import { describeStatus, lookAt, statusReport } from '../session/lifecycle/status.ts';

function configNotes({ error, warnings }: Snapshot, gameWarnings: string[] = []): JsonObject {
  const all = [...warnings, ...gameWarnings];
  return {
    configError: error?.message,
    invalidRevision: error?.details.invalidRevision,
    configWarnings: all.length > 0 ? all : undefined,
  };
}

const list = defineTool({
  name: 'games_list',
  description: 'List the configured games and their status.',
  effect: 'reads',
  input: z.strictObject({}),

  async run(_args, { sessions, signal }) {
    const config = sessions.config.usable();
    const entries = [...config.games.values()].sort((a, b) => (a.id < b.id ? -1 : 1));

    const games = await Promise.all(
      entries.map(async ({ id, name, warnings, loaded: { game, error } }) => ({
        gameId: id,
        name,
        description: game?.description || undefined,
        status: sessions.mayBeRunning(id) ? (await lookAt(sessions.of(id), signal)).status : 'stopped',
        profiles: game?.defaultProfile ? Object.keys(game.profiles ?? {}).sort() : undefined,
        defaultProfile: game?.defaultProfile || undefined,
        warningCount: warnings.length || undefined,
        disabled: error?.message,
      })),
    );
    const next =
      games.length > 0
        ? nextAction('games_status', undefined, 'See details')
        : { command: 'gabs games add <id>', reason: 'No game is configured yet' };
    return {
      value: {
        count: games.length,
        currentConfigRevision: config.revision,
        games,
        ...configNotes(config),
        nextActions: [next],
      },
    };
  },
});

function describeInput({ args: _args, env: _env, ...shown }: LaunchInput): JsonObject {
  const isString = shown.type === 'string';
  return {
    ...shown,
    maxLength: isString ? (shown.maxLength ?? DEFAULT_MAX_LENGTH) : undefined,
    patternDialect: shown.pattern && 're2-full-match',
  };
}

const show = defineTool({
  name: 'games_show',
  description: "Show a game's launch settings, profiles and launch inputs.",
  effect: 'reads',
  input: z.strictObject({ gameId }),

  async run(args, { sessions, signal }) {
    const session = sessions.find(args.gameId);
    // The environment and the hooks may hold secrets, and are never shown.
    const {
      id,
      name,
      description,
      launchMode,
      target,
      workingDir,
      stopProcessName,
      gabpMode,
      logFiles,
      policy,
      ...game
    } = session.game();
    const config = sessions.config.current();
    const { status, claim } = await lookAt(session, signal);
    const profiles = Object.entries(game.profiles ?? {}).sort(([a], [b]) => (a < b ? -1 : 1));

    return {
      value: {
        game: {
          gameId: id,
          name,
          description: description || undefined,
          launchMode,
          target,
          args: game.args,
          workingDir: workingDir || undefined,
          hasStopProcessName: Boolean(stopProcessName),
          stopProcessName,
          gabpMode,
          logFiles,
          policy,
        },
        status,
        statusDescription: describeStatus(status),
        source: claim?.source === 'external' ? claim.source : undefined,
        validationWarnings: validationWarnings(session.game()),
        currentConfigRevision: config.revision,
        activeConfigRevision: claim?.configRevision,
        defaultProfile: game.defaultProfile || undefined,
        profiles:
          profiles.length > 0
            ? profiles.map(([profile, { description }]) => ({ name: profile, description }))
            : undefined,
        launchInputs:
          game.launchInputs &&
          Object.fromEntries(
            Object.entries(game.launchInputs).map(([key, input]) => [key, describeInput(input)]),
          ),
        ...configNotes(config, config.games.get(id)?.warnings),
        nextActions: [
          status === 'stopped'
            ? nextAction('games_start', id, 'Start it')
            : nextAction('games_status', id, 'See details'),
        ],
      },
    };
  },
});

const status = defineTool({
  name: 'games_status',
  description: 'Whether a game runs and answers, and how it last exited. Without gameId, every game.',
  effect: 'reads',
  input: z.strictObject({ gameId: optionalGameId, verbose: z.boolean().optional() }),

  async run({ gameId: reference, verbose = false }, { sessions, signal }) {
    if (reference) {
      const report = await statusReport(sessions.findEvenIfRemoved(reference), verbose, signal);
      return { value: { ...report, ...configNotes(sessions.config.current()) } };
    }

    const config = sessions.config.usable();
    const ids = [...new Set([...config.games.keys(), ...sessions.claimedIds()])].sort();
    const games = await Promise.all(
      ids.map(async (id) => ({
        ...(await statusReport(sessions.of(id), verbose, signal)),
        configured: config.games.has(id),
      })),
    );
    return {
      value: { count: games.length, games, currentConfigRevision: config.revision, ...configNotes(config) },
    };
  },
});

export const gameTools: Tool[] = [list, show, status];
