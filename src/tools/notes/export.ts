import { stringify } from 'yaml';
import { GabsError } from '../../base/errors.ts';
import { isObject, type JsonObject, mapLeaves } from '../../base/json.ts';
import { isRefusal } from '../../calls/refusal.ts';
import { readLastLaunch } from '../../launch/claim/last-launch.ts';
import type { Session } from '../../session/session.ts';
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

type Fate = 'kept' | 'idle' | 'refused' | 'threw' | 'unmet' | 'misselected' | 'cut short';

const WARNINGS: Partial<Record<Fate, string>> = {
  idle: 'calls or waits that came to nothing are left out.',
  unmet: 'expectations that failed are left out; add them back to pin a bug.',
  threw: 'calls raised an exception in the mod, so the scenario fails until that is fixed.',
  'cut short': 'calls crashed or timed out, and may do so again.',
};

function fateOf({ failure, accepted, ran }: CallRecord): Fate {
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
  const fate = fateOf(call);
  if (fate === 'idle' || String(args.uri).includes('/results/')) return [];
  if (isObject(step.arguments) && Object.keys(args).length === 0) delete step.arguments;

  if (isObject(step.wait))
    step.wait = without(step.wait, 'gameId', ...(step.wait.cursor === 0 ? [] : ['cursor']));
  if (step.tool === 'games_ack_attention' && !String(args.attentionId).includes('${')) {
    return [
      { tool: 'games_get_attention', save: 'raised' },
      { ...step, arguments: { attentionId: '${raised.attention.attentionId}' } },
    ];
  }

  if (fate === 'refused') return [{ ...without(step, 'expect', 'save'), error: true }];
  if (fate === 'threw') return [step.error === undefined ? step : without(step, 'error', 'expect')];
  if (fate === 'misselected') return [without(step, 'select', 'expect', 'save')];
  // The call ran out of frames, which a step has to say if it is to pass.
  if (args.until !== undefined && isObject(call.result) && call.result.matched === false)
    return [{ ...without(step, 'error', 'select'), expect: { matched: false } }];
  return [fate === 'unmet' ? without(step, 'expect', 'error') : step];
}

/** Numbers the variables of unnamed secrets from 1, and lists every variable that the scenario needs. */
function withVariables(scenario: object): { safe: unknown; env: string[] } {
  const variables = new Map<string, string>();
  const rename = (_reference: string, name: string): string => {
    if (!variables.has(name))
      variables.set(name, name.startsWith('GABS_SECRET_') ? `GABS_SECRET_${variables.size + 1}` : name);
    return `\${env.${variables.get(name)}}`;
  };
  const safe = mapLeaves(scenario, (leaf) =>
    typeof leaf === 'string' ? leaf.replace(/(?<!\$)\$\{env\.(\w+)\}/g, rename) : leaf,
  );
  return { safe, env: [...variables.values()] };
}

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
  const { safe, env } = withVariables({
    name: hidden.name,
    game: session.id,
    profile,
    launchInputs: hidden.launchInputs,
    seed,
    frozen,
    steps: steps.map(withoutSecrets),
  });
  const header =
    env.length > 0 ? `# Set ${env.join(', ')} before running this: secrets are not written here.\n` : '';

  const fates = calls.map(fateOf);
  return {
    path: writeNewFile(
      session.home.folder,
      slug(name) || 'playtest',
      '.yaml',
      header + stringify(safe, { lineWidth: 0, aliasDuplicateObjects: false }),
    ),
    steps: steps.length,
    env,
    warnings: Object.entries(WARNINGS).flatMap(([fate, words]) => {
      const { length } = fates.filter((one) => one === fate);
      return length > 0 ? `${length} ${words}` : [];
    }),
  };
}
