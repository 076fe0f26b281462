import { join } from 'node:path';
import { messageOf, toGabsError } from '../base/errors.ts';
import { mask } from '../base/secrets.ts';
import type { Disposer } from '../base/waiting.ts';
import type { ConfigStore } from '../config/store.ts';
import { type FreshDataDir, freshDataDir } from '../launch/saves/data-dir.ts';
import { type SessionOptions, Sessions } from '../session/sessions.ts';
import type { ReadyScenario } from '../steps/ready-scenario.ts';
import { fixtureOf } from '../steps/scenario.ts';
import { createAgent } from '../tools/registry.ts';
import { AttemptPhases, notRun, type PhaseOptions } from './attempt-phases.ts';
import type { Attempt } from './results.ts';
import { filmStrip, keepTraces, traceFolders } from './traces.ts';
import { endIfAbandoned } from './watchdog/watch.ts';

export interface AttemptOptions extends PhaseOptions {
  config: ConfigStore;
  sessionOptions: SessionOptions;
  /** Where to keep the traces of an attempt that fails. They are then written even if the config turns traces off. */
  traceFolder?: string;
}

/** Runs a scenario once, with sessions and data folders of its own, and ends whatever it started. It never throws. */
export async function runAttempt(scenario: ReadyScenario, options: AttemptOptions): Promise<Attempt> {
  const { file, game, gameLine } = scenario;
  const startedAt = Date.now();
  const folders = new Map<string, FreshDataDir>();
  const disposers: Disposer[] = [];
  try {
    for (const id of scenario.games)
      folders.set(id, await freshDataDir(id === game ? fixtureOf(scenario) : undefined));
    const sessions = new Sessions(options.config, {
      ...options.sessionOptions,
      ...(options.traceFolder && { trace: true }),
      ownGamesOnly: true,
      isTest: true,
      test: scenario.name,
      // A step may name a game through a reference, which nobody could foresee.
      dataDir: (id) => folders.get(id)?.path ?? join(folders.get(game)?.path ?? '', id),
    });
    disposers.push(() => {
      for (const session of sessions.all()) sessions.options.coverage?.end(session);
    });
    // A game that was running already is the user's, whatever becomes of us.
    for (const [id, { path }] of folders)
      if (!sessions.mayBeRunning(id)) disposers.push(endIfAbandoned(sessions.of(id), [path]));
    const agent = createAgent(sessions, { name: 'scenario', startWait: 'full', uncapped: true });
    const attempt: Attempt = {
      ...(await new AttemptPhases(scenario, agent, options).run()),
      durationMs: Date.now() - startedAt,
    };

    try {
      const traces = traceFolders(sessions.all());
      if (attempt.failure && traces.length > 0)
        attempt.failure.traces = options.traceFolder ? keepTraces(traces, options.traceFolder, file) : traces;
      if (options.keepImages) attempt.film = await filmStrip(traces, startedAt);
    } catch (error) {
      attempt.warnings = [...(attempt.warnings ?? []), `The trace could not be used: ${messageOf(error)}`];
    }
    return attempt;
  } catch (thrown) {
    const { code, message } = toGabsError(thrown);
    const failure = { code, message: mask(message), file, line: gameLine, lastEvents: [] };
    return { durationMs: Date.now() - startedAt, steps: scenario.steps.map(notRun), failure };
  } finally {
    for (const dispose of disposers) dispose();
    await Promise.all([...folders.values()].map((folder) => folder.remove()));
  }
}
