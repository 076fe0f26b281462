import { appendFileSync, existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { isAbsolute, join, relative } from 'node:path';
import type { FileCoverageData, Range } from 'istanbul-lib-coverage';
import { GabsError } from '../base/errors.ts';
import { remove } from '../base/remove.ts';
import type { Unmeasured } from '../bridge/engines/probes.ts';
import type { Game } from '../config/schema.ts';
import type { Coverage } from './coverage.ts';
import type { CoveredScript } from './script.ts';

/** What `--json` has as `coverage`. */
export interface CoverageSummary {
  lines: number;
  hit: number;
  unmeasured?: Unmeasured[];
}

/** The pages would repeat the lines as statements, and claim 100% of the branches, which are not counted. */
const ONLY_LINES_AND_FUNCTIONS = `
.clearfix > .fl:nth-child(-n + 2), .coverage-summary tr > :nth-child(n + 3):nth-child(-n + 6) { display: none; }
`;

const isOutside = (path: string): boolean => /^\.\.([\\/]|$)/.test(path) || isAbsolute(path);

/** Before the run: throws if the report would overwrite the user's files, and takes the last report away. */
export function prepareFolder(folder: string, games: Game[]): void {
  const page = join(folder, 'index.html');
  const hasOtherPage =
    existsSync(page) && !readFileSync(page, 'utf8').includes('<title>Code coverage report');
  const holdsGame = games.some(
    ({ bridge }) => bridge?.project && !isOutside(relative(folder, bridge.project)),
  );
  if (hasOtherPage || holdsGame)
    throw new GabsError(
      'invalid_argument',
      `The coverage report could overwrite files in ${folder}. Give it a folder of its own.`,
    );

  mkdirSync(folder, { recursive: true });
  // Inside a project, Godot would import the report's pictures.
  if (readdirSync(folder).length === 0) writeFileSync(join(folder, '.gdignore'), '');
  remove(page);
  writeFileSync(join(folder, 'lcov.info'), '');
}

function forIstanbul(path: string, { text, lines, functions }: CoveredScript): FileCoverageData {
  const texts = text.split(/\r\n?|\n/);
  const whole = (line: number): Range => ({
    start: { line, column: Math.max(0, texts[line - 1]?.search(/\S/) ?? 0) },
    end: { line, column: texts[line - 1]?.length ?? 0 },
  });
  const data: FileCoverageData = {
    path,
    statementMap: {},
    s: {},
    fnMap: {},
    f: {},
    branchMap: {},
    b: {},
  };

  for (const [line, hasRun] of lines) {
    data.statementMap[line] = whole(line);
    data.s[line] = Number(hasRun);
  }
  // lcov tells a file's functions apart by name alone.
  const uses = new Map<string, number>();
  for (const [index, { name, line, hasRun }] of functions) {
    const use = (uses.get(name) ?? 0) + 1;
    uses.set(name, use);
    data.fnMap[index] = {
      name: use > 1 ? `${name}#${use}` : name,
      line,
      decl: whole(line),
      loc: whole(line),
    };
    data.f[index] = Number(hasRun);
  }
  return data;
}

/** istanbul puts a path into headings and links as it is. So these signs give way to their full-width forms. */
const forPage = (file: string): string =>
  file.replace(/[<>&"#%?]/g, (sign) => String.fromCharCode(sign.charCodeAt(0) + 0xfee0));

/** Writes lcov.info, and index.html with a page for each script. */
export async function writeReport(coverage: Coverage, folder: string): Promise<void> {
  const [{ default: maps }, { default: contexts }, { default: reports }] = await Promise.all([
    import('istanbul-lib-coverage'),
    import('istanbul-lib-report'),
    import('istanbul-reports'),
  ]);
  for (const kind of ['lcovonly', 'html'] as const) {
    const scripts = new Map(
      coverage.scripts().map((script) => [kind === 'html' ? forPage(script.file) : script.file, script]),
    );
    const coverageMap = maps.createCoverageMap();
    for (const [path, script] of scripts) coverageMap.addFileCoverage(forIstanbul(path, script));
    const sourceFinder = (path: string): string => scripts.get(path)?.text ?? '';
    reports
      .create(kind)
      .execute(contexts.createContext({ dir: folder, coverageMap, sourceFinder, defaultSummarizer: 'flat' }));
  }
  appendFileSync(join(folder, 'base.css'), ONLY_LINES_AND_FUNCTIONS);
}

export function summaryOf(coverage: Coverage): CoverageSummary {
  const unmeasured = coverage.unmeasured();
  return { ...coverage.totals(), ...(unmeasured.length > 0 && { unmeasured }) };
}

/** For a terminal. The share is rounded down, so that 100% means every line. */
export function summaryLines({ lines, hit, unmeasured = [] }: CoverageSummary, folder?: string): string[] {
  const share = lines > 0 ? ` (${Math.floor((100 * hit) / lines)}%)` : '';
  return [
    ...unmeasured.map(({ file, reason }) => `Not measured: ${relative('', file)}. ${reason}`),
    `${hit} of ${lines} lines ran${share}.${folder ? ` See ${join(folder, 'index.html')}.` : ''}`,
  ];
}
