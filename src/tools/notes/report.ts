import { basename, extname } from 'node:path';
import { toJson } from '../../base/json.ts';
import { mask } from '../../base/secrets.ts';
import type { Finding, PlaytestNotes } from '../../calls/playtest-notes.ts';
import type { Session } from '../../session/session.ts';
import { visibleText } from '../../shape/visible.ts';
import { slug, writeNewFile } from './files.ts';

const STEP_CHARACTERS = 300;

/** Markdown and HTML in a game's or an agent's words stay words. */
const escaped = (text: string): string =>
  visibleText(mask(text)).replace(/[\\`*[\]<>|~]|(?<!\w)_|_(?!\w)|&(?=#?\w+;)/g, '\\$&');
const inline = (text: string): string => escaped(text).replace(/\s+/g, ' ').trim();
const block = (text: string): string => escaped(text.trim()).replace(/^[ \t]*([#=+-])/gm, '\\$1');

function findingSection({ type, title, detail, leadUp }: Finding): string[] {
  const calls = leadUp.map(({ step, failure }) => {
    const json = toJson(mask(step));
    return `    ${visibleText(json.length > STEP_CHARACTERS ? `${json.slice(0, STEP_CHARACTERS)}…` : json)}${failure ? `  -> ${failure}` : ''}`;
  });
  return [
    `### ${type}: ${inline(title)}`,
    ...(detail ? [block(detail)] : []),
    ...(calls.length > 0 ? ['Calls leading up to it:', calls.join('\n')] : []),
  ];
}

function goalLines({ goals, verdicts }: PlaytestNotes): string[] {
  const ids = new Set([...(goals?.goals.map(({ id }) => id) ?? []), ...verdicts.keys()]);

  return [...ids].map((id) => {
    const action = goals?.goals.find((goal) => goal.id === id)?.do;
    const { verdict = 'NOT TRIED', evidence = '' } = verdicts.get(id) ?? {};
    return `- [${verdict === 'PASS' ? 'x' : ' '}] ${inline(id)}${action ? ` (${inline(action)})` : ''}: ${verdict}${evidence ? `. ${inline(evidence)}` : ''}`;
  });
}

export function writeReport(
  session: Session,
  notes: PlaytestNotes,
  title: string | undefined,
  summary: string | undefined,
): string {
  const { goals, findings, verdicts, personality, countsAtStart } = notes;
  const game = session.game();
  const date = new Date().toISOString().slice(0, 10);
  const seconds = Math.round((Date.now() - notes.startedAt) / 1000);

  const count = (type: string): number => findings.filter((finding) => finding.type === type).length;
  const goalResults = goalLines(notes);
  const passed = [...verdicts.values()].filter(({ verdict }) => verdict === 'PASS').length;
  const list = (fields: Record<string, unknown>): string =>
    Object.entries(fields)
      .flatMap(([label, value]) => (value === undefined ? [] : `- ${label}: ${inline(String(value))}`))
      .join('\n');

  const sections = [
    `# Playtest Report: ${inline(title || goals?.name || game.name)}`,
    list({
      Date: date,
      Target: game.id,
      Personality: personality,
      Account: game.bridge?.user,
      'Goals file': goals && basename(goals.path),
      Duration: `${Math.floor(seconds / 60)} min ${seconds % 60} s`,
    }),
    '## Summary',
    ...(summary ? [block(summary)] : []),
    `${goalResults.length > 0 ? `${passed} of ${goalResults.length} goals passed. ` : ''}Findings: ${findings.length}.`,
    ...(goalResults.length > 0 ? ['## Goal Results', goalResults.join('\n')] : []),
    '## Findings',
    ...(findings.length > 0 ? findings.flatMap(findingSection) : ['None.']),
    '## Stats',
    list({
      Commands: session.counts.calls - countsAtStart.calls,
      Errors: session.counts.errors - countsAtStart.errors,
      Bugs: count('BUG'),
      Concerns: count('CONCERN'),
      Observations: count('OBSERVATION'),
    }),
  ];

  const stem = [
    date,
    game.id,
    personality ?? 'playtest',
    goals ? basename(goals.path, extname(goals.path)) : '',
  ]
    .map(slug)
    .filter(Boolean)
    .join('-');
  return writeNewFile(session.home.folder, stem, '.md', `${sections.join('\n\n')}\n`);
}
