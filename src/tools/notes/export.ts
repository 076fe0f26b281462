import { stringify } from 'yaml';
import { GabsError } from '../../base/errors.ts';
import { isObject, type JsonObject, mapLeaves } from '../../base/json.ts';
import { replaceSecrets } from '../../base/secrets.ts';
import { readLastLaunch } from '../../launch/last-launch.ts';
import type { Session } from '../../session/session.ts';
import type { JournalEntry } from '../../trace/journal.ts';
import { slug, writeNewFile } from './files.ts';

export interface Exported {
  path: string;
  steps: number;
  /** The environment variables that stand in for secrets. */
  env: string[];
  warnings: string[];
}

const without = (object: JsonObject, ...keys: string[]): JsonObject =>
  Object.fromEntries(
    Object.entries(object).filter(
      ([key, value]) => !keys.includes(key) && value !== undefined && value !== null,
    ),
  );

/** The steps that repeat one journal entry. Cursors, ids and deltas belong to the launch that had them. */
function replay({ step: written, failure, ran }: JournalEntry): JsonObject[] {
  const step = without(written, 'gameId', 'delta', 'ignore', 'maxBytes', 'images');
  const args = isObject(step.arguments) ? step.arguments : {};
  if (!ran) return [];
  if (isObject(step.arguments) && Object.keys(args).length === 0) delete step.arguments;

  if (isObject(step.wait))
    step.wait = without(step.wait, 'gameId', ...(step.wait.cursor === 0 ? [] : ['cursor']));
  if (String(args.uri).includes('/results/')) return [];
  if (step.tool === 'games_ack_attention' && !String(args.attentionId).includes('${')) {
    return [
      { tool: 'games_get_attention', save: 'raised' },
      { ...step, arguments: { attentionId: '${raised.attention.attentionId}' } },
    ];
  }

  if (failure === 'game_error') return [{ ...without(step, 'expect', 'save'), error: true }];
  if (failure === 'invalid_expression') return [without(step, 'select', 'expect', 'save')];
  return [failure === 'expectation_failed' ? without(step, 'expect', 'error') : step];
}

export function exportScenario(session: Session, title: string | undefined): Exported {
  const { journal } = session;
  if (journal.dropped > 0) {
    throw new GabsError(
      'too_large',
      `The first ${journal.dropped} calls of this launch are no longer on record, so it cannot be replayed. Restart the game and play less.`,
    );
  }

  const entries = journal.entries();
  const steps = entries.flatMap(replay);
  if (steps.length === 0)
    throw new GabsError(
      'invalid_argument',
      `Nothing has been played in this launch of "${session.id}". Call its tools first.`,
    );

  const variables = new Map<string, string>();
  const variableFor = (secret: string, envName: string | undefined): string => {
    variables.set(secret, variables.get(secret) ?? envName ?? `GABS_SECRET_${variables.size + 1}`);
    return `\${env.${variables.get(secret)}}`;
  };

  const name = title || `${session.id} playtest`;
  const { profile, inputs = {} } = readLastLaunch(session.home) ?? {};
  const scenario = {
    name,
    game: session.id,
    profile,
    launchInputs: Object.keys(inputs).length > 0 ? inputs : undefined,
    steps,
  };
  const safe = mapLeaves(scenario, (leaf) =>
    typeof leaf === 'string' ? replaceSecrets(leaf, variableFor) : leaf,
  );

  const env = [...variables.values()];
  const header =
    env.length > 0 ? `# Set ${env.join(', ')} before running this: secrets are not written here.\n` : '';
  const count = (test: (entry: JournalEntry) => unknown, what: string): string[] => {
    const { length } = entries.filter(test);
    return length > 0 ? [`${length} ${what}`] : [];
  };

  return {
    path: writeNewFile(
      session.home.folder,
      slug(name) || 'playtest',
      '.yaml',
      header + stringify(safe, { lineWidth: 0, aliasDuplicateObjects: false }),
    ),
    steps: steps.length,
    env,
    warnings: [
      ...count(({ ran }) => !ran, 'calls or waits that came to nothing are left out.'),
      ...count(
        ({ failure }) => failure === 'expectation_failed',
        'expectations that failed are left out; add them back to pin a bug.',
      ),
      ...count(
        ({ ran, failure }) =>
          ran && failure && !['game_error', 'expectation_failed', 'invalid_expression'].includes(failure),
        'calls crashed or timed out, and may do so again.',
      ),
    ],
  };
}
