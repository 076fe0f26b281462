// Gives the page its scripts with probes, and writes down each probe as it first runs.

import { createHash } from 'node:crypto';
import { existsSync, openSync, readFileSync, renameSync, writeFileSync, writeSync } from 'node:fs';
import { join } from 'node:path';
import { Unreadable, withInserted } from '../../../src/bridge/engines/probes.ts';
import type { ListedScript } from '../../../src/bridge/engines/web/coverage.ts';
import { isLibraryPath, looksLikeLibrary, mapUrlIn } from '../../../src/bridge/engines/web/libraries.ts';
import { encodingOf, inlineScriptsOf } from '../../../src/bridge/engines/web/statements.ts';
import { PROBE } from '../declarations.ts';
import { piecesOfBuilt, piecesOfCopy, scriptAt } from './probing.ts';
import { settings } from './settings.ts';
import type { Piece, Sources } from './sources.ts';
import type { Tab } from './tab.ts';

const BINDING = '__gabsReport';

/** A binding's call leaves the page at once, so it comes before any answer and outlasts a crash. */
const pageScript = (count: number): string => `{
  const report = globalThis.${BINDING}, seen = new Uint8Array(${count});
  delete globalThis.${BINDING};
  const hit = (number) => { if (seen[number] === 0) { seen[number] = 1; report('' + number); } };
  Object.defineProperty(globalThis, '${PROBE}', { value: hit });
}`;

export class Coverage {
  readonly #scripts: ListedScript[];
  readonly #hits: number;

  constructor(
    private readonly tab: Tab,
    private readonly sources: Sources,
    private readonly folder: string,
    hits: string,
  ) {
    this.#scripts = JSON.parse(readFileSync(join(folder, 'scripts.json'), 'utf8'));
    this.#hits = openSync(hits, 'a');
  }

  async install(): Promise<void> {
    const { devtools, send } = this.tab;
    devtools.on('Runtime.bindingCalled', ({ payload }) => /^\d{1,9}$/.test(payload) && this.#write(payload));
    devtools.on('Target.attachedToTarget', ({ targetInfo: { type, url } }) => {
      const script = type.endsWith('worker') && scriptAt(this.#scripts, this.sources.fileOf(url));
      if (script) this.#leaveOut(script.file, 'It runs in a worker.');
    });
    const count = this.#scripts.reduce((sum, { probes }) => sum + probes.length, 0);
    await Promise.all([
      send('Runtime.addBinding', { name: BINDING }),
      send('Page.addScriptToEvaluateOnNewDocument', { source: pageScript(count) }),
    ]);
  }

  /** The same bytes if there is nothing of the author's in them. */
  async withProbes(url: string, bytes: Buffer, isPage: boolean): Promise<Buffer> {
    const path = this.sources.fileOf(url);
    const encoding = encodingOf(bytes);
    const text = bytes.toString(encoding);
    try {
      const pieces = await this.#onceInARun(`${path}\n${text}`, () =>
        isPage ? this.#piecesOfPage(path, text) : this.#piecesOfScript(url, path, text),
      );
      this.sources.noteInserted(url, pieces);
      return Buffer.from(withInserted(text, pieces), encoding);
    } catch (error) {
      const file = scriptAt(this.#scripts, path)?.file ?? join(settings.project ?? '', path);
      this.#leaveOut(
        file,
        error instanceof Unreadable ? error.message : `It could not be given probes: ${error}.`,
      );
      return bytes;
    }
  }

  /** Parsing a bundle takes seconds, so other launches get the result. */
  async #onceInARun(key: string, make: () => Piece[] | Promise<Piece[]>): Promise<Piece[]> {
    const file = join(this.folder, createHash('sha256').update(key).digest('hex'));
    if (existsSync(file)) return JSON.parse(readFileSync(file, 'utf8'));
    const pieces = await make();
    writeFileSync(`${file}.${process.pid}`, JSON.stringify(pieces));
    try {
      renameSync(`${file}.${process.pid}`, file);
    } catch {
      // On Windows: another job has written the same, and is reading it.
    }
    return pieces;
  }

  /** A dev server adds scripts to a page, so each is looked for in the file. */
  #piecesOfPage(path: string, text: string): Piece[] {
    const script = scriptAt(this.#scripts, path, text);
    let searched = 0;
    return inlineScriptsOf(text).flatMap(([start, end]) => {
      const offset = script?.text.indexOf(`>${text.slice(start, end)}</`, searched) ?? -1;
      if (!script || offset < 0) return [];
      searched = offset + end - start;
      return piecesOfCopy(script, text, start, end, offset + 1);
    });
  }

  async #piecesOfScript(url: string, path: string, text: string): Promise<Piece[]> {
    const script = scriptAt(this.#scripts, path, text);
    if (script?.text === text) return piecesOfCopy(script, text, 0, text.length, 0);

    const mapUrl = mapUrlIn(text);
    const map = mapUrl && (await this.sources.load(new URL(mapUrl, url).href, url));
    if (!map) {
      // A dev server also makes scripts of styles and pictures.
      const isOthers =
        !script && (!/\.[cm]?js$/i.test(path) || isLibraryPath(path) || looksLikeLibrary(text));
      if (isOthers) return [];
      throw new Unreadable('It is served with no source map that leads to a file of the project.');
    }
    const sources = new Map<string, ListedScript>();
    for (const [index, source] of map.resolvedSources.entries()) {
      const own = scriptAt(this.#scripts, this.sources.fileOf(source), map.sourcesContent?.[index]);
      if (own) sources.set(source, own);
    }
    return sources.size > 0 ? piecesOfBuilt(text, map, sources) : [];
  }

  #leaveOut(file: string, reason: string): void {
    this.#write(JSON.stringify({ file, reason }));
  }

  #write(line: string): void {
    writeSync(this.#hits, `${line}\n`);
  }
}
