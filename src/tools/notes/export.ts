import { GabsError } from '../../base/errors.ts';
import { freePath, slug } from '../../config/new-file.ts';
import { checksEvents, isLook, type Outcome, outcomeOf, testSteps } from '../../replay/call-steps.ts';
import { historyAsTest } from '../../replay/history.ts';
import { beginningOf, readRecord } from '../../replay/launch-record.ts';
import { playedCalls } from '../../replay/played.ts';
import { type ScenarioFile, writeScenario } from '../../replay/scenario-file.ts';
import type { Session } from '../../session/session.ts';

const WARNINGS: Partial<Record<Outcome, string>> = {
  idle: 'calls or waits that came to nothing are left out.',
  unmet: 'expectations that failed are left out; add them back to pin a bug.',
  threw: 'calls raised an exception in the mod, so the scenario fails until that is fixed.',
  'cut short': 'calls crashed or timed out, and may do so again.',
};

export async function exportScenario(
  session: Session,
  title: string | undefined,
): Promise<ScenarioFile & { warnings: string[] }> {
  const { seed, savesProblem } = beginningOf(session) ?? {};
  const record = seed === undefined ? undefined : readRecord(session);
  const calls = record?.calls ?? playedCalls(session);
  const areEventsChecked = checksEvents(calls);
  const steps = record
    ? historyAsTest(record, false).steps
    : calls.flatMap((call) => testSteps(call, areEventsChecked));
  if (steps.length === 0)
    throw new GabsError(
      'invalid_argument',
      `Nothing has been played in this launch of "${session.id}". Call its tools first; a look alone is no step.`,
    );

  const outcomes = calls
    .filter((call) => !isLook(call) || outcomeOf(call) !== 'threw' || testSteps(call, false).length > 0)
    .map(outcomeOf);
  const warnings = Object.entries(WARNINGS).flatMap(([outcome, words]) => {
    const { length } = outcomes.filter((one) => one === outcome);
    return length > 0 ? `${length} ${words}` : [];
  });
  if (savesProblem)
    warnings.push(
      `It starts with no saves: those that the launch began with were not kept, because ${savesProblem}.`,
    );

  const name = title || `${session.id} playtest`;
  const path = freePath(session.home.folder, slug(name) || 'playtest', '.yaml');
  return { ...(await writeScenario(session, path, name, steps)), warnings };
}
