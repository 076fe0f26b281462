import { mkdirSync, mkdtempSync, realpathSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { GabsError, messageOf } from '../base/errors.ts';
import { log } from '../base/log.ts';
import type { PendingLaunch } from '../bridge/bridge.ts';
import { ENGINES, type EngineName, isEngineName } from '../bridge/engines/engines.ts';
import type { Unmeasured } from '../bridge/engines/probes.ts';
import { bridgeTypeOf } from '../config/bridge-types.ts';
import type { Game } from '../config/schema.ts';
import { HitsFile } from './hits-file.ts';
import { CoveredScript } from './script.ts';

interface Project {
  /** Holds the scripts with their probes, in the engine's own form. */
  folder: string;
  /** By number. */
  probes: { script: CoveredScript; index: number }[];
}

export const isMeasurable = (game: Game): boolean =>
  isEngineName(bridgeTypeOf(game)) && game.bridge?.project !== undefined;

export function assertMeasurable(game: Game): void {
  if (isMeasurable(game)) return;
  const cause = isEngineName(bridgeTypeOf(game))
    ? 'has no "bridge.project", so GABS cannot tell which scripts are its own. Set that'
    : `has no engine whose lines GABS can count. That takes a bridge of type ${Object.keys(ENGINES).join(', ')}. Leave the game out`;
  throw new GabsError('unsupported', `Game "${game.id}" ${cause}, or leave out --coverage.`);
}

/** The lines that have run in all the launches of one test run or exploration. A project gets its probes once. */
export class Coverage {
  readonly #projects = new Map<string, Promise<Project>>();
  readonly #scripts = new Map<string, CoveredScript>();
  readonly #unmeasured = new Map<string, string>();
  readonly #launches = new Map<object, { hits: HitsFile; project: Project }[]>();
  readonly #disposed = new AbortController();
  #folder: string | undefined;
  #made = 0;

  /** What a launch needs in order to be measured. `session` is what `read` and `end` know it by. */
  async begin(session: object, launch: PendingLaunch): Promise<PendingLaunch['coverage']> {
    const { game } = launch;
    if (!isMeasurable(game)) return undefined;
    const key = `${bridgeTypeOf(game)} ${game.bridge?.project}`;
    const probing = this.#projects.get(key) ?? this.#probe(launch);
    this.#projects.set(key, probing);
    const project = await probing;

    const hits = new HitsFile(this.#newPath('hits'));
    this.#launches.set(session, [...(this.#launches.get(session) ?? []), { hits, project }]);
    return { probes: project.folder, hits: hits.path };
  }

  /** Takes in what the session's game has run since the last call. Returns how many of those lines no launch had run. */
  read(session: object): number {
    let added = 0;
    for (const { hits, project } of this.#launches.get(session) ?? []) {
      for (const line of hits.read()) {
        if (line.startsWith('{')) this.#leaveOut(JSON.parse(line));
        const probe = project.probes[Number.parseInt(line, 10)];
        if (probe?.script.note(probe.index)) added++;
      }
    }
    return added;
  }

  /** A last `read`, once the session's game has ended. */
  end(session: object): void {
    this.read(session);
    for (const { hits } of this.#launches.get(session) ?? []) hits.close();
    this.#launches.delete(session);
  }

  /** Those that have lines to count. */
  scripts(): CoveredScript[] {
    return [...this.#scripts.values()].filter(
      ({ file, lines }) => lines.size > 0 && !this.#unmeasured.has(file),
    );
  }

  totals(): { lines: number; hit: number } {
    const lines = this.scripts().flatMap((script) => [...script.lines.values()]);
    return { lines: lines.length, hit: lines.filter(Boolean).length };
  }

  functionsNeverRun(): { file: string; line: number; name: string }[] {
    return this.scripts().flatMap(({ file, functions }) =>
      [...functions.values()].filter(({ hasRun }) => !hasRun).map(({ line, name }) => ({ file, line, name })),
    );
  }

  /** The scripts that ran as they are. */
  unmeasured(): Unmeasured[] {
    return [...this.#unmeasured].map(([file, reason]) => ({ file, reason }));
  }

  /** Removes the temporary files. The results stay. It never throws. */
  async dispose(): Promise<void> {
    this.#disposed.abort();
    for (const session of this.#launches.keys()) this.end(session);
    if (!this.#folder) return;
    await rm(this.#folder, { recursive: true, force: true, maxRetries: 5 }).catch((error: unknown) =>
      log.warn({ path: this.#folder, cause: messageOf(error) }, 'could not remove the scripts with probes'),
    );
  }

  #newPath(name: string): string {
    this.#folder ??= realpathSync(mkdtempSync(join(tmpdir(), 'gabs-coverage-')));
    return join(this.#folder, `${name}-${this.#made++}`);
  }

  #leaveOut({ file, reason }: Unmeasured): void {
    this.#unmeasured.set(resolve(file), reason);
  }

  async #probe(launch: PendingLaunch): Promise<Project> {
    const engine = await ENGINES[bridgeTypeOf(launch.game) as EngineName]();
    const folder = this.#newPath('probes');
    mkdirSync(folder);
    const { scripts, unmeasured } = await engine.probe(launch, folder, this.#disposed.signal);

    for (const each of unmeasured) this.#leaveOut(each);
    const probes = scripts.flatMap((probed) => {
      // Two games may share a script.
      const script = this.#scripts.get(probed.file) ?? new CoveredScript(probed);
      this.#scripts.set(probed.file, script);
      return probed.probes.map((_, index) => ({ script, index }));
    });
    return { folder, probes };
  }
}
