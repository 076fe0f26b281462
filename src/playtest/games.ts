import { GabsError } from '../base/errors.ts';
import { isObject, type JsonObject } from '../base/json.ts';
import type { Agent } from '../calls/agent.ts';
import { whyNotReady, whyNotThere } from '../calls/lifecycle-client.ts';
import type { Step } from '../steps/grammar.ts';
import type { ReadyScenario } from '../steps/ready-scenario.ts';

const AS_ASKED = ['started', 'started_connected', 'already_running', 'terminated'];

const isLifecycleStep = ({ tool = '' }: Step): boolean => /^games[._](start|restart|stop|kill)$/.test(tool);

export async function launch(
  scenario: ReadyScenario,
  agent: Agent,
  reuse: boolean,
  signal: AbortSignal,
): Promise<string[]> {
  const { game: gameId, profile, launchInputs, seed, frozen, scene } = scenario;
  const timeout = scenario.timeout && Math.min(3600, Math.ceil(scenario.timeout));
  const call = async (tool: string, args: JsonObject): Promise<JsonObject> => {
    const result = await agent.invoke(tool, { gameId, timeout, ...args }, { signal });
    result.settle(true);
    if (result.error) throw result.error;
    return result.seen as JsonObject;
  };

  const started = await call('games_start', { profile, launchInputs, seed, frozen, scene });
  if (started.code !== 'already_running' || !reuse) {
    const problem = whyNotReady(started);
    if (problem) throw problem;
    return [];
  }

  const { foreignOwner, message } = await call('games_connect', {});
  if (foreignOwner) throw new GabsError('blocked_by_active_runtime_owner', String(message));
  return Object.entries({ fixture: scenario.fixture, seed, frozen, scene })
    .filter(([, value]) => value !== undefined)
    .map(([key]) => `The game was running already, so "${key}" had no effect.`);
}

/** To an agent these are ordinary answers, but a scenario that asked for a launch or a stop has not got one. */
export function lifecycleProblem(step: Step, seen: unknown): GabsError | undefined {
  if (!isLifecycleStep(step) || step.expect || step.error || !isObject(seen)) return undefined;
  return seen.code && !AS_ASKED.includes(String(seen.code))
    ? new GabsError('expectation_failed', `${step.tool} ended with ${seen.code}.`, { actual: seen })
    : whyNotThere(seen);
}
