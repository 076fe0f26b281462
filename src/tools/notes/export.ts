import { GabsError } from '../../base/errors.ts';
import { isObject, type JsonObject, toJson } from '../../base/json.ts';
import { isRefusal } from '../../calls/refusal.ts';
import { readLastLaunch } from '../../launch/claim/last-launch.ts';
import type { Session } from '../../session/session.ts';
import { scenarioYaml } from '../../steps/scenario-text.ts';
import type { CallRecord } from '../../trace/trace-format.ts';
import { withoutSecrets } from '../../trace/trace-line.ts';
import { slug, writeNewFile } from './files.ts';
import { playedCalls } from './played.ts';

export interface Exported {
  path: string;
  steps: number;
  /** The environment variables that stand in for secrets. */
  env: string[];
  warnings: string[];
}

type Outcome = 'kept' | 'idle' | 'refused' | 'threw' | 'unmet' | 'misselected' | 'cut short';

const WARNINGS: Partial<Record<Outcome, string>> = {
  idle: 'calls or waits that came to nothing are left out.',
  unmet: 'expectations that failed are left out; add them back to pin a bug.',
  threw: 'calls raised an exception in the mod, so the scenario fails until that is fixed.',
  'cut short': 'calls crashed or timed out, and may do so again.',
};

function outcomeOf({ failure, accepted, ran }: CallRecord): Outcome {
  if (!failure || accepted) return 'kept';
  if (!ran) return 'idle';
  if (failure.code === 'game_error') return isRefusal(failure.code, failure) ? 'refused' : 'threw';
  if (failure.code === 'expectation_failed') return 'unmet';
  return failure.code === 'invalid_expression' ? 'misselected' : 'cut short';
}

const without = (object: JsonObject, ...keys: string[]): JsonObject =>
  Object.fromEntries(
    Object.entries(object).filter(
      ([key, value]) => !keys.includes(key) && value !== undefined && value !== null,
    ),
  );

/** The steps that repeat one call. Cursors, ids and deltas belong to the launch that had them. */
function replay(call: CallRecord): JsonObject[] {
  const step = without(call.step as JsonObject, 'gameId', 'delta', 'ignore', 'maxBytes', 'images');
  const args = isObject(step.arguments) ? step.arguments : {};
  const outcome = outcomeOf(call);
  if (outcome === 'idle' || String(args.uri).includes('/results/')) return [];
  if (isObject(step.arguments) && Object.keys(args).length === 0) delete step.arguments;

  if (isObject(step.wait))
    step.wait = without(step.wait, 'gameId', ...(step.wait.cursor === 0 ? [] : ['cursor']));
  if (step.tool === 'games_ack_attention' && !String(args.attentionId).includes('${')) {
    return [
      { tool: 'games_get_attention', save: 'raised' },
      { ...step, arguments: { attentionId: '${raised.attention.attentionId}' } },
    ];
  }

  // A ref that led nowhere has no other name, and means nothing in another launch.
  if (outcome === 'refused' && /^input[/_]/.test(call.tool) && /"ref":/.test(toJson(args))) return [];
  if (outcome === 'refused') return [{ ...without(step, 'expect', 'save'), error: true }];
  if (outcome === 'threw') return [step.error === undefined ? step : without(step, 'error', 'expect')];
  if (outcome === 'misselected') return [without(step, 'select', 'expect', 'save')];
  // The call ran out of frames, which a step has to say if it is to pass.
  if (args.until !== undefined && isObject(call.result) && call.result.matched === false)
    return [{ ...without(step, 'error', 'select'), expect: { matched: false } }];
  return [outcome === 'unmet' ? without(step, 'expect', 'error') : step];
}

/** The variables of unnamed secrets count from 1. */
const numberUnnamed = (name: string, position: number): string =>
  name.startsWith('GABS_SECRET_') ? `GABS_SECRET_${position}` : name;

export function exportScenario(session: Session, title: string | undefined): Exported {
  const calls = playedCalls(session);
  const steps = calls.flatMap(replay);
  if (steps.length === 0)
    throw new GabsError(
      'invalid_argument',
      `Nothing has been played in this launch of "${session.id}". Call its tools first.`,
    );

  const name = title || `${session.id} playtest`;
  const { profile, inputs = {}, seed, frozen } = readLastLaunch(session.home) ?? {};
  const launchInputs = Object.keys(inputs).length > 0 ? inputs : undefined;
  // A text may have become known as a secret only after the call that used it.
  const hidden = withoutSecrets({ name, launchInputs }) as JsonObject;
  const { text, env } = scenarioYaml(
    {
      name: hidden.name,
      game: session.id,
      profile,
      launchInputs: hidden.launchInputs,
      seed,
      frozen,
      steps: steps.map(withoutSecrets),
    },
    numberUnnamed,
  );

  const outcomes = calls.map(outcomeOf);
  return {
    path: writeNewFile(session.home.folder, slug(name) || 'playtest', '.yaml', text),
    steps: steps.length,
    env,
    warnings: Object.entries(WARNINGS).flatMap(([outcome, words]) => {
      const { length } = outcomes.filter((one) => one === outcome);
      return length > 0 ? `${length} ${words}` : [];
    }),
  };
}
