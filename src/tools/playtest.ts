import * as z from 'zod';
import { GabsError, nextAction } from '../base/errors.ts';
import { didYouMean } from '../base/suggest.ts';
import { chooseGame } from '../calls/choose-game.ts';
import { PlaytestNotes } from '../calls/playtest-notes.ts';
import { defineTool, optionalGameId } from '../calls/tool.ts';

const VERDICTS = ['PASS', 'FAIL', 'BLOCKED'];
const FINDING_TYPES = ['BUG', 'CONCERN', 'OBSERVATION', ...VERDICTS];
const MAX_NOTES = 1000;

function assertNote(
  action: string,
  type: string | undefined,
  types: string[],
  title: string | undefined,
  notes: PlaytestNotes,
): asserts type is string {
  if (!type || !types.includes(type))
    throw new GabsError('invalid_argument', `A ${action} needs "type": one of ${types.join(', ')}.`, {
      candidates: types,
    });
  if (!title) throw new GabsError('invalid_argument', `A ${action} needs "title".`);
  if (notes.findings.length + notes.verdicts.size >= MAX_NOTES) {
    throw new GabsError(
      'too_large',
      `A playtest holds at most ${MAX_NOTES} notes. Write the report, and begin another from a prompt.`,
    );
  }
}

export const playtestTool = defineTool({
  name: 'games_playtest',
  description:
    "Record a goal's verdict or a finding, write the Markdown report, export this launch as a scenario for gabs test, or save a checkpoint to start from.",
  effect: 'starts',
  input: z.strictObject({
    gameId: optionalGameId,
    action: z.enum(['goal', 'finding', 'report', 'export', 'checkpoint']),
    type: z
      .string()
      .trim()
      .toUpperCase()
      .optional()
      .describe('goal: PASS, FAIL, BLOCKED. finding: BUG, CONCERN, OBSERVATION'),
    title: z.string().trim().max(500).optional().describe("The goal's id, or a name"),
    detail: z.string().max(20_000).optional().describe('Evidence'),
  }),

  async run({ gameId, action, type, title, detail = '' }, context) {
    const { sessions } = context;
    const session = await chooseGame(gameId, context);
    const notes =
      context.notes.get(session.id) ?? new PlaytestNotes({ calls: 0, errors: 0 }, session.firstUsedAt);
    context.notes.set(session.id, notes);

    // A crash that nothing has noticed yet belongs in the finding, and another process's launch in the export.
    await session.observe(context.signal).catch(() => {});

    if (action === 'export') {
      const { exportScenario } = await import('./notes/export.ts');
      const { warnings, ...exported } = await exportScenario(session, title);
      const nextActions = [
        {
          command: `gabs test "${exported.path}" --configDir "${sessions.config.dir}"`,
          reason: 'Replay it, once the game is stopped',
        },
      ];
      return { value: { ...exported, nextActions }, warnings };
    }
    if (action === 'checkpoint') {
      const { saveCheckpoint } = await import('../replay/checkpoints.ts');
      const saved = await saveCheckpoint(session, title);
      const back = nextAction('games_restart', session.id, 'Come back here', { checkpoint: title });
      return { value: { ...saved, nextActions: [back] } };
    }
    if (action === 'report') {
      const { writeReport } = await import('./notes/report.ts');
      const path = writeReport(session, notes, title, detail);
      notes.isReported = true;
      return { value: { path, goals: notes.verdicts.size, findings: notes.findings.length } };
    }

    assertNote(action, type, action === 'goal' ? VERDICTS : FINDING_TYPES, title, notes);
    const name = title as string;
    notes.isReported = false;
    const addToTrace = (): void =>
      session.recorder.trace.add({ type: 'note', kind: type, title: name, detail: detail || undefined });
    if (action === 'finding') {
      const { gatherEvidence } = await import('./notes/evidence.ts');
      notes.findings.push({ type, title: name, detail, ...gatherEvidence(session, notes, type === 'BUG') });
      addToTrace();
      return { value: { recorded: true, findings: notes.findings.length } };
    }

    const ids = notes.goals?.goals.map(({ id }) => id);
    if (ids && !ids.includes(name))
      throw new GabsError(
        'invalid_argument',
        `The goals file has no goal "${name}".${didYouMean(name, ids)}`,
        { candidates: ids },
      );
    notes.verdicts.set(name, { verdict: type, evidence: detail });
    addToTrace();
    return { value: { recorded: true, remaining: ids?.filter((id) => !notes.verdicts.has(id)) } };
  },
});
