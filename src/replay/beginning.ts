// Where a start or a restart begins: in a scene, on other saves, at a checkpoint, or where the last launch was.

import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { GabsError } from '../base/errors.ts';
import { type JsonObject, toJson } from '../base/json.ts';
import type { Context } from '../calls/tool.ts';
import { cleanPath } from '../config/paths.ts';
import type { Chosen } from '../launch/claim/last-launch.ts';
import { assertFixture, assertTakesSaves, takesSaves } from '../launch/saves/data-dir.ts';
import type { StartRequest } from '../session/lifecycle/start.ts';
import type { Session } from '../session/session.ts';
import { findCheckpoint } from '../steps/checkpoint-files.ts';
import { checkSteps, type Scope } from '../steps/grammar.ts';
import { loadReadyScenario } from '../steps/ready-scenario.ts';
import { fixtureOf, withoutSnapshots } from '../steps/scenario.ts';
import { valueOfVariable } from '../trace/trace-line.ts';
import { marksBeside } from './checkpoints.ts';
import { historyToPlace } from './history.ts';
import { assertSavesKept, readRecord, savesIn } from './launch-record.ts';
import { playBack, REPLAY_CALLER, type Replayed } from './play-back.ts';
import { noteOutcome, readUnfinished, setAside } from './unfinished.ts';

export interface Asked {
  seed?: number;
  frozen?: boolean;
  scene?: string;
  fixture?: string;
  fresh?: boolean;
  checkpoint?: string;
  replay?: boolean | number;
}

export interface Beginning {
  request: Omit<StartRequest, 'wait'>;
  /** Plays the way there, once the game is up. */
  arrive?(): Promise<Replayed>;
}

const scopeOf = ({ findTool, sessions }: Context): Pick<Scope, 'findTool' | 'toolNames'> => ({
  findTool,
  toolNames: sessions.options.reservedNames,
});

function assertAgreeing(asked: Asked): void {
  const given = (...names: (keyof Asked)[]): string[] =>
    names.filter((name) => asked[name] !== undefined && asked[name] !== false);
  const clashes = [given('replay', 'checkpoint', 'fixture', 'fresh'), given('replay', 'checkpoint', 'scene')];
  const [first, second] = clashes.find(({ length }) => length > 1) ?? [];
  if (first)
    throw new GabsError(
      'invalid_argument',
      `"${first}" and "${second}" each say where to begin. Give one of them.`,
    );
}

function valuesOfSecrets(steps: JsonObject[]): JsonObject {
  const names = [...toJson(steps).matchAll(/(?<!\$)\$\{env\.(\w+)\}/g)].map(([, name]) => name as string);
  const missing = names.find((name) => valueOfVariable(name) === undefined);
  if (!missing) return Object.fromEntries(names.map((name) => [name, valueOfVariable(name)]));
  throw new GabsError(
    'unsupported',
    `A secret was typed in this launch, and no file holds it. Set the environment variable ${missing} to it for GABS, or make a checkpoint, which names the variables that it needs.`,
  );
}

async function replaying(
  session: Session,
  wanted: true | number,
  chosen: Chosen,
  context: Context,
): Promise<Beginning> {
  await session.observe(context.signal);
  const found = readUnfinished(session) ?? readRecord(session);
  assertSavesKept(found);
  const history = historyToPlace(found, wanted === true ? undefined : wanted);
  const env = valuesOfSecrets(history.steps);
  const scope = { ...scopeOf(context), known: new Set<string>(), env: () => '0' };
  const { steps, problems } =
    history.steps.length > 0 ? checkSteps(history.steps, scope) : { steps: [], problems: [] };
  if (problems[0])
    throw new GabsError('unsupported', `This launch cannot be played again. ${problems[0].error.message}`);

  const { folder, beginning } = setAside(session, found);
  const { seed, scene } = beginning;
  return {
    request: { seed, scene, frozen: true, scratch: { from: savesIn(folder) }, isReplay: true, chosen },
    async arrive() {
      let isFinished = false;
      try {
        const replayed = await playBack(session, { steps, env, marks: history.marks }, context);
        isFinished = !replayed.stopped;
        return replayed;
      } finally {
        noteOutcome(session, isFinished);
      }
    },
  };
}

function atCheckpoint(session: Session, name: string, asked: Asked, context: Context): Beginning {
  const { config } = session.host;
  const file = findCheckpoint(config.dir, session.id, name);
  const scenario = loadReadyScenario(file, name, scopeOf(context), config);
  if (scenario.game !== session.id)
    throw new GabsError(
      'invalid_argument',
      `${file} is a scenario for "${scenario.game}", not for "${session.id}".`,
    );

  const { profile, launchInputs: inputs, seed = asked.seed, scene, env } = scenario;
  if (asked.seed !== undefined && asked.seed !== seed)
    throw new GabsError('invalid_argument', `${file} has its own seed, ${seed}. Leave out "seed".`);
  const scratch = takesSaves(session.game()) ? { from: fixtureOf(scenario) } : undefined;
  const chosen = {
    seed,
    frozen: asked.frozen ?? scenario.frozen,
    scratch: scratch && true,
    checkpoint: file,
  };
  const afterwards =
    asked.frozen === undefined ? [] : [{ tool: asked.frozen ? 'time/freeze' : 'time/resume' }];
  const steps = [
    ...withoutSnapshots(scenario.steps),
    ...afterwards.map((source) => ({ ...source, source, uses: [] })),
  ];

  return {
    request: { profile, inputs, seed, scene, frozen: scenario.frozen, scratch, chosen },
    arrive: () => playBack(session, { steps, env, marks: marksBeside(file) }, context),
  };
}

function scratchOf(
  session: Session,
  { fixture, fresh, scene }: Asked,
  last: Chosen,
): StartRequest['scratch'] {
  const { dataDir, isTest } = session.home;
  if (fixture !== undefined || fresh) {
    const from = fixture === undefined ? undefined : resolve(cleanPath(fixture));
    assertTakesSaves(session.game(), fresh ? 'its new saves' : 'the fixture');
    if (from !== undefined) assertFixture(from);
    return { from };
  }
  if (last.scratch) return 'kept';
  // A scene that is begun out of its turn may save nonsense. A test's saves are its own already.
  return scene && !isTest ? { from: existsSync(dataDir) ? dataDir : undefined } : undefined;
}

/** `last` is what a restart keeps. All that can be refused is refused here, before anything is stopped. */
export async function beginningAsked(
  session: Session,
  asked: Asked,
  last: Chosen,
  context: Context,
): Promise<Beginning> {
  assertAgreeing(asked);
  const { replay = false, checkpoint, scene, fixture, fresh } = asked;
  if (replay !== false) return replaying(session, replay, last, context);
  if (checkpoint !== undefined) return atCheckpoint(session, checkpoint, asked, context);

  const isElsewhere = scene !== undefined || fixture !== undefined || fresh;
  // A restart that is one of the checkpoint's own steps must not begin them again.
  if (last.checkpoint && !isElsewhere && context.caller !== REPLAY_CALLER)
    return atCheckpoint(session, last.checkpoint, { frozen: last.frozen }, context);

  const scratch = scratchOf(session, asked, last);
  const engine = {
    seed: asked.seed ?? last.seed,
    frozen: asked.frozen ?? last.frozen,
    scene: scene ?? last.scene,
  };
  const chosen = {
    ...engine,
    scratch: scratch && true,
    checkpoint: isElsewhere ? undefined : last.checkpoint,
  };
  return { request: { ...engine, scratch, chosen } };
}
