import { GabsError, toGabsError } from '../base/errors.ts';
import { isObject, type JsonObject, toJson } from '../base/json.ts';
import { mask } from '../base/secrets.ts';
import { Deadline } from '../base/waiting.ts';
import type { Agent } from '../calls/agent.ts';
import { outputTail } from '../launch/logs/files.ts';
import type { Sessions } from '../session/sessions.ts';
import { preview } from '../shape/cap.ts';
import { scaleImages } from '../shape/scale-images.ts';
import { StepRunner } from '../steps/engine.ts';
import { createAgent, findTool } from '../tools/registry.ts';
import { ExitWatch } from './exits.ts';
import type { Attempt, Failure, StepReport } from './results.ts';
import type { LocatedStep } from './scenario.ts';
import type { ReadyScenario } from './suite.ts';

const EVENTS_PER_STEP = 20;
const LAST_EVENTS = 10;
const TAIL_BYTES = 3000;
const RESULT_BYTES = 4000;
const TITLE_CHARACTERS = 100;

export interface AttemptOptions {
  reuse: boolean;
  keepImages: boolean;
  signal: AbortSignal;
  /** Aborts when the user will not wait for the grace period. */
  hurry: AbortSignal;
  onStep(index: number, title: string): void;
}

const brief = <T>(value: T, bytes?: number): T => preview(mask(value), bytes) as T;

/** A step that has not run may hold a secret that is not yet known as one, so its arguments are left out. */
function titleOf({ name, tool, wait, arguments: args }: LocatedStep, hasRun: boolean): string {
  const detail = hasRun && (wait ?? args) ? ` ${toJson(mask(wait ?? args))}` : '';
  const title = mask(name) ?? `${tool ?? 'wait'}${detail}`;
  return title.length > TITLE_CHARACTERS ? `${title.slice(0, TITLE_CHARACTERS)}…` : title;
}

/** Runs a scenario once, in sessions of its own, and ends whatever it started. */
export async function runAttempt(
  scenario: ReadyScenario,
  sessions: Sessions,
  options: AttemptOptions,
): Promise<Attempt> {
  const startedAt = Date.now();
  const session = sessions.of(scenario.game);
  const timedOut = (): GabsError =>
    new GabsError('wait_timed_out', `The scenario passed its timeout of ${scenario.timeout} s.`);
  const deadline = new Deadline(
    (scenario.timeout ?? Number.POSITIVE_INFINITY) * 1000,
    [options.signal],
    timedOut,
  );

  const agent = createAgent(sessions, { name: 'scenario', startWait: 'full', uncapped: true });
  const invoke: Agent['invoke'] = (tool, args, more) =>
    agent.invoke(tool, args, { signal: deadline.signal, ...more });
  const runner = new StepRunner({ findTool, invoke }, scenario.game, scenario.env);
  const exits = new ExitWatch(sessions);
  const steps = scenario.steps.map(
    (step): StepReport => ({
      title: titleOf(step, false),
      line: step.line,
      status: 'skipped',
      durationMs: 0,
    }),
  );

  let current: LocatedStep | undefined;
  let label = '';
  let failure: Failure | undefined;

  const describe = ({ code, message, details }: GabsError): Failure => ({
    code,
    message: mask(label + message),
    file: scenario.file,
    line: current ? (code === 'expectation_failed' ? current.expectLine : current.line) : scenario.gameLine,
    step: current && titleOf(current, true),
    expected: brief(details.expected),
    actual: brief(details.actual ?? details.lastSeen ?? details.attention ?? details.data),
    exitCode: details.exitCode,
    signal: details.signal,
    lastEvents: session.events
      .recent(LAST_EVENTS)
      .map((event) => ({ ...event, payload: brief(event.payload, 300) })),
    outputTail:
      session.game().launchMode === 'Attach'
        ? undefined
        : outputTail(sessions.of(String(details.gameId ?? session.id)).home.folder, TAIL_BYTES),
  });

  async function runStep(step: LocatedStep, report: StepReport): Promise<void> {
    const [began, cursor] = [performance.now(), session.events.last];
    const { result, error, settle } = await runner.run(step);
    settle(true);
    const events = session.events
      .recent(EVENTS_PER_STEP, cursor)
      .map((event) => ({ ...event, payload: brief(event.payload, 500) }));

    report.durationMs = Math.round((performance.now() - began) * 10) / 10;
    const scaled = options.keepImages && result.images?.length ? await scaleImages(result.images) : undefined;
    const warnings = mask([...(result.warnings ?? []), ...(scaled?.warnings ?? [])]);
    Object.assign(report, {
      title: titleOf(step, true),
      status: error ? 'failed' : 'passed',
      result: brief(result.value, RESULT_BYTES),
      warnings: warnings.length > 0 ? warnings : undefined,
      events: events.length > 0 ? events : undefined,
      moreEvents: session.events.last - cursor - events.length || undefined,
      images: scaled?.images,
    });
    if (error) throw error;

    // To an agent these are ordinary answers, but a scenario that asked for a launch or a stop has not got one.
    const code =
      /^games[._](start|restart|stop|kill)$/.test(step.tool ?? '') &&
      !step.expect &&
      !step.error &&
      isObject(result.seen) &&
      result.seen.code;
    if (code && !['started_connected', 'already_running', 'terminated'].includes(String(code))) {
      report.status = 'failed';
      throw new GabsError('expectation_failed', `${step.tool} ended with ${code}.`, { actual: result.seen });
    }
  }

  try {
    await launch(scenario, invoke, options.reuse);
    exits.track();

    for (const [index, step] of scenario.steps.entries()) {
      const crash = exits.before(step);
      if (crash) throw crash;

      current = step;
      options.onStep(index, titleOf(step, false));
      await runStep(step, steps[index] as StepReport);
      exits.after(step);

      // A game that a step has stopped has no state to check.
      for (const invariant of session.run ? scenario.invariants.filter((one) => runner.canRun(one)) : []) {
        const { error } = await runner.run(invariant, true);
        if (!error) continue;
        [current, label] = [invariant, `An invariant failed after step ${index + 1} (line ${step.line}). `];
        throw error;
      }
    }

    const problem = await exits.checkAtEnd(deadline.signal);
    if (problem) throw problem;
  } catch (error) {
    failure = describe(toGabsError(error));
  } finally {
    deadline.dispose();
    const survivors = await endOwnGames(sessions, agent, options.hurry);
    const problem = survivors ?? exits.unforeseen();
    if (problem) failure ??= describe(problem);
  }
  return { durationMs: Date.now() - startedAt, steps, failure };
}

async function launch(scenario: ReadyScenario, invoke: Agent['invoke'], reuse: boolean): Promise<void> {
  const gameId = scenario.game;
  const timeout = scenario.timeout && Math.min(3600, Math.ceil(scenario.timeout));
  const call = async (tool: string, args: JsonObject): Promise<JsonObject> => {
    const { seen, error } = await invoke(tool, { gameId, timeout, ...args });
    if (error) throw error;
    return seen as JsonObject;
  };

  const started = await call('games_start', {
    profile: scenario.profile,
    launchInputs: scenario.launchInputs,
  });
  const outcome = started.code === 'already_running' && reuse ? await call('games_connect', {}) : started;
  if (outcome.gabpConnected || outcome.connected) return;

  const cause =
    outcome.message ??
    `The game started, but its bridge did not answer in ${Math.round(Number(outcome.gabpWaitMs) / 1000)} s. ${outcome.gabpError}`;
  throw new GabsError(
    outcome.foreignOwner ? 'blocked_by_active_runtime_owner' : 'bridge_not_connected',
    String(cause),
  );
}

/** Stops, then kills, each game that these sessions launched. Returns an error if one is still there. */
async function endOwnGames(
  sessions: Sessions,
  agent: Agent,
  hurry: AbortSignal,
): Promise<GabsError | undefined> {
  await agent.close();
  const ours = sessions.all().filter(({ run }) => run?.launchedHere);

  await Promise.all(
    ours.map(async (session) => {
      await agent.invoke('games_stop', { gameId: session.id }, { signal: hurry });
      if (session.run) await agent.invoke('games_kill', { gameId: session.id });
    }),
  );
  const survivor = ours.find(({ run }) => run);
  await sessions.leave(hurry);
  return (
    survivor &&
    new GabsError('action_failed', `Game "${survivor.id}" survived both stop and kill. End it by hand.`)
  );
}
