// Leads a place in what the browser ran back to the author's own file and line.

import { AnyMap, originalPositionFor, type TraceMap } from '@jridgewell/trace-mapping';
import type { Tab } from './tab.ts';

const MAP_MS = 3000;
const MOST_SCRIPTS = 5000;
const FRAME = /((?:https?|file):\/\/\S+?):(\d+):(\d+)\)?$/;

export interface Place {
  file: string;
  line: number;
}

/** Code that was inserted into a script, with the place that it had there. The column counts from 0. */
export interface Piece {
  at: number;
  line: number;
  column: number;
  code: string;
}

export const isLibrary = (file: string): boolean =>
  /(^|\/)(node_modules|@vite|@id)\/|\.min\.js$|^https?:/.test(file);

export class Sources {
  /** By the script's address: that of its map. */
  readonly #mapUrls = new Map<string, string>();
  readonly #maps = new Map<string, Promise<TraceMap | undefined>>();
  readonly #urls = new Map<string, string>();
  readonly #inserted = new Map<string, Piece[]>();

  constructor(private readonly tab: Tab) {
    tab.devtools.on('Debugger.scriptParsed', ({ scriptId, url, sourceMapURL }) => {
      if (!url.startsWith('http') || this.#urls.size > MOST_SCRIPTS) return;
      this.#urls.set(scriptId, url);
      if (sourceMapURL) this.#mapUrls.set(url, new URL(sourceMapURL, url).href);
    });
  }

  urlOf(scriptId: string): string | undefined {
    return this.#urls.get(scriptId);
  }

  /** Within the project, where it is the game's own. */
  fileOf(url: string): string {
    const { origin, pathname } = URL.canParse(url) ? new URL(url) : { origin: '', pathname: url };
    if (origin.startsWith('http') && origin !== (this.tab.origin ?? origin)) return origin + pathname;
    return decodeURI(pathname)
      .replace(/^\/(\.\/)?/, '')
      .replace(/(^|\/)$/, '$1index.html');
  }

  noteInserted(url: string, pieces: Piece[]): void {
    if (this.#inserted.size < MOST_SCRIPTS) this.#inserted.set(url, pieces);
  }

  /** A source map knows the columns as they were before anything was inserted. */
  #columnBefore(url: string, line: number, column: number): number {
    let before = column;
    for (const piece of this.#inserted.get(url) ?? [])
      if (piece.line === line && piece.column < before)
        before = Math.max(piece.column, before - piece.code.length);
    return before;
  }

  /** Both count from 1. */
  async placeOf(url: string, line: number, column: number): Promise<Place> {
    if (!this.#maps.has(url) && this.#mapUrls.has(url))
      this.#maps.set(
        url,
        this.load(this.#mapUrls.get(url) as string, url).catch(() => undefined),
      );
    const map = await this.#maps.get(url);
    const original =
      map &&
      originalPositionFor(map, { line, column: this.#columnBefore(url, line, Math.max(0, column - 1)) });
    return original?.source
      ? { file: this.fileOf(original.source), line: original.line }
      : { file: this.fileOf(url), line };
  }

  /** The frames of a stack as V8 prints it, without those of GABS's own script, which has no address. */
  async stackOf(text: string): Promise<Place[]> {
    const frames = text
      .split('\n')
      .flatMap((line) =>
        /^\s+at /.test(line) ? [FRAME.exec(line) ?? []].filter(({ length }) => length) : [],
      );
    return Promise.all(
      frames.map(([, url = '', line, column]) => this.placeOf(url, Number(line), Number(column))),
    );
  }

  /** The map of the script at `url`. */
  async load(mapUrl: string, url: string): Promise<TraceMap | undefined> {
    if (mapUrl.startsWith('data:')) return new AnyMap(await (await fetch(mapUrl)).text(), url);

    // Through the browser, so that a page cannot make the host ask for what the page itself could not.
    const { tab } = this;
    const options = { disableCache: true, includeCredentials: false };
    const loading = tab.send('Network.loadNetworkResource', { frameId: tab.frameId, url: mapUrl, options });
    const { stream } = (await tab.inTime(MAP_MS, loading))?.resource ?? {};
    let text = '';
    for (let isOver = !stream; !isOver; ) {
      const { data, eof, base64Encoded } = await tab.send('IO.read', { handle: stream as string });
      text += base64Encoded ? Buffer.from(data, 'base64').toString() : data;
      isOver = eof;
    }
    return text ? new AnyMap(text, mapUrl) : undefined;
  }
}
