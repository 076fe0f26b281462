import { basename, extname } from 'node:path';
import { cutText } from '../../base/cut-text.ts';
import { toJson } from '../../base/json.ts';
import { mask } from '../../base/secrets.ts';
import type { Finding, PlaytestNotes } from '../../calls/playtest-notes.ts';
import { slug, writeNewFile } from '../../config/new-file.ts';
import { readerOf, tracedCalls } from '../../replay/played.ts';
import type { Session } from '../../session/session.ts';
import { visibleText } from '../../shape/visible.ts';
import type { CallRecord } from '../../trace/trace-format.ts';
import { keepPictures } from './evidence.ts';

const STEP_CHARACTERS = 300;
const REPORT_PICTURES = 12;

/** Markdown and HTML in a game's or an agent's words stay words. */
const escaped = (text: string): string =>
  visibleText(mask(text)).replace(/[\\`*[\]<>|~]|(?<!\w)_|_(?!\w)|&(?=#?\w+;)/g, '\\$&');
const inline = (text: string): string => escaped(text).replace(/\s+/g, ' ').trim();
const block = (text: string): string => escaped(text.trim()).replace(/^[ \t]*([#=+-])/gm, '\\$1');

/** Indented, where nothing has a meaning and no fence can be closed. */
const code = (lines: string[]): string => lines.map((line) => `    ${visibleText(mask(line))}`).join('\n');

function brief(value: unknown, isJson = false): string {
  const json = isJson ? String(value) : toJson(mask(value));
  return json.length > STEP_CHARACTERS ? `${cutText(json, STEP_CHARACTERS)}…` : json;
}

function callLine({ step, result, failure, cut }: CallRecord): string {
  const outcome = failure
    ? `${failure.code}: ${brief(failure.message)}`
    : brief(result ?? null, cut?.includes('result'));
  return `${brief(step)}  -> ${outcome}`;
}

function findingSection({ type, title, detail, leadUp, picture, crash }: Finding): string[] {
  return [
    `### ${type}: ${inline(title)}`,
    ...(detail ? [block(detail)] : []),
    ...(picture ? [`![The last picture before it](${picture})`] : []),
    ...(leadUp.length > 0 ? ['Calls leading up to it:', code(leadUp.map(callLine))] : []),
    ...(crash ? [`The game ${crash.how}.${crash.output ? ' Its last output:' : ''}`] : []),
    ...(crash?.output ? [code(crash.output.split('\n'))] : []),
  ];
}

/** Some of this launch's pictures, evenly spread. */
function pictureLines(session: Session, notes: PlaytestNotes): string[] {
  const all = [
    ...new Set(Array.from(tracedCalls(readerOf(session)), ({ pictures = [] }) => pictures).flat()),
  ];
  const count = Math.min(all.length, REPORT_PICTURES);
  const spread = Array.from(
    { length: count },
    (_, n) => all[Math.ceil(((n + 1) * all.length) / count) - 1] as string,
  );
  return keepPictures(session, notes, spread).map((path, n) => `![Picture ${n + 1}](${path})`);
}

function goalLines({ goals, verdicts }: PlaytestNotes): string[] {
  const ids = new Set([...(goals?.goals.map(({ id }) => id) ?? []), ...verdicts.keys()]);

  return [...ids].map((id) => {
    const { do: action, verify } = goals?.goals.find((goal) => goal.id === id) ?? {};
    const { verdict = 'NOT TRIED', evidence = '' } = verdicts.get(id) ?? {};
    return `- [${verdict === 'PASS' ? 'x' : ' '}] ${inline(id)}${action ? ` (${inline(action)})` : ''}: ${verdict}${evidence ? `. ${inline(evidence)}` : ''}${verify ? `\n  - Passes if: ${inline(verify)}` : ''}`;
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
  const criteria = goals?.passCriteria.map((criterion) => `- ${inline(criterion)}`) ?? [];
  const pictures = pictureLines(session, notes);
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
    ...(criteria.length > 0 ? ['## Pass Criteria', criteria.join('\n')] : []),
    '## Findings',
    ...(findings.length > 0 ? findings.flatMap(findingSection) : ['None.']),
    ...(pictures.length > 0 ? ['## Pictures', pictures.join('\n')] : []),
    '## Stats',
    list({
      Commands: session.recorder.counts.calls - countsAtStart.calls,
      Errors: session.recorder.counts.errors - countsAtStart.errors,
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
