// Tells of what goes wrong in the page, and copies its console into the log.

import { isAbsolute, relative } from 'node:path';
import type { Protocol } from 'devtools-protocol';
import stripAnsi from 'strip-ansi';
import { publish } from './gabp.ts';
import { log, settings } from './settings.ts';
import { isLibrary, type Place, Sources } from './sources.ts';
import type { Tab } from './tab.ts';

const LONGEST_LINE = 4000;
const MOST_FRAMES = 20;

const wordOf = ({
  value,
  description,
  unserializableValue,
  preview,
  subtype,
}: Protocol.Runtime.RemoteObject): string => {
  if (!preview || subtype === 'error') return String(description ?? unserializableValue ?? value);
  const parts = preview.properties.map(({ name, value }) =>
    subtype === 'array' ? value : `${name}: ${value}`,
  );
  return subtype === 'array' ? `[${parts.join(', ')}]` : `{${parts.join(', ')}}`;
};

const asText = (trace?: Protocol.Runtime.StackTrace): string =>
  (trace?.callFrames ?? [])
    .map(({ url, lineNumber, columnNumber }) => `\n  at ${url}:${lineNumber + 1}:${columnNumber + 1}`)
    .join('');

export class Errors {
  readonly sources: Sources;
  /** Settles when all that has come is told. */
  told: Promise<void> = Promise.resolve();
  readonly #requests = new Map<string, Protocol.Network.RequestWillBeSentEvent>();

  constructor(private readonly tab: Tab) {
    const { devtools } = tab;
    this.sources = new Sources(tab);

    devtools.on(
      'Runtime.exceptionThrown',
      ({ exceptionDetails: { text, exception, stackTrace, url, lineNumber, columnNumber } }) => {
        const said = exception ? wordOf(exception) : '';
        const where = asText(stackTrace) || `\n  at ${url}:${lineNumber + 1}:${columnNumber + 1}`;
        this.raise(
          `${text.includes('in promise') ? 'Uncaught (in promise)' : 'Uncaught'} ${said || text}`,
          where,
        );
      },
    );
    devtools.on('Runtime.consoleAPICalled', ({ type, args, stackTrace }) => {
      // Each %c has a style among the arguments, which is of no use in a log.
      const [first = '', ...rest] = args.map(wordOf);
      const text = [first.replaceAll('%c', ''), ...rest.slice(first.split('%c').length - 1)].join(' ');
      if (type === 'error' || type === 'assert') this.raise(text, asText(stackTrace));
      else if (text && type !== 'debug') log(text.slice(0, LONGEST_LINE));
    });

    devtools.on('Network.requestWillBeSent', (request) => this.#requests.set(request.requestId, request));
    devtools.on('Network.loadingFinished', ({ requestId }) => this.#requests.delete(requestId));
    devtools.on(
      'Network.responseReceived',
      ({ requestId, response: { status } }) => status >= 400 && this.#failed(requestId, `status ${status}`),
    );
    devtools.on('Network.loadingFailed', ({ requestId, errorText, canceled }) =>
      canceled ? this.#requests.delete(requestId) : this.#failed(requestId, errorText),
    );
  }

  /** `text` may end in a stack of its own, which is the better one. */
  raise(text: string, stack: string | Promise<string>): void {
    this.told = this.told.then(async () => {
      const own = await this.sources.stackOf(text);
      const frames = own.length > 0 ? own : await this.sources.stackOf(await stack);
      this.tell(text.replace(/\n\s+at .*/g, ''), frames);
    });
  }

  tell(text: string, frames: Place[]): void {
    const place = frames.find(({ file }) => !isLibrary(file)) ?? frames[0];
    const stack = frames.slice(0, MOST_FRAMES).map(({ file, line }) => `at ${file}:${line}`);
    const message = text.slice(0, LONGEST_LINE);
    // Marked, so that the log's own reader does not count it a second time.
    log([`[page] ${message.replaceAll('\n', '\n[page] ')}`, ...stack].join('\n  '));
    publish('error/raised', { text: message, ...place, stack });
  }

  compileFailed({ text, file, line }: { text: string; file?: string; line?: number }): void {
    const plain = stripAnsi(String(text));
    const path = String(file ?? '').replace(/\?.*/, '');
    const own =
      isAbsolute(path) && settings.project ? relative(settings.project, path).replaceAll('\\', '/') : path;
    const named = Number(/\.\w+:(\d+):\d+/.exec(plain)?.[1]);
    this.tell(
      `The dev server cannot compile this: ${plain}`,
      own ? [{ file: own, line: line ?? named }] : [],
    );
  }

  #failed(requestId: string, why: string): void {
    const sent = this.#requests.get(requestId);
    this.#requests.delete(requestId);
    // The browser asks for an icon by itself.
    if (!sent || sent.request.url.endsWith('/favicon.ico') || why === 'net::ERR_ABORTED') return;
    const { stack, url, lineNumber } = sent.initiator;
    const where = asText(stack) || (lineNumber === undefined ? '' : `\n  at ${url}:${lineNumber + 1}:1`);
    this.raise(
      `${this.sources.fileOf(sent.request.url).slice(0, 300)} could not be loaded: ${why}`,
      where || this.#askerOf(sent.request.url),
    );
  }

  async #askerOf(url: string): Promise<string> {
    const asking = this.tab.send('Runtime.evaluate', {
      expression: `__gabs.whoAskedFor(${JSON.stringify(url)})`,
    });
    return String((await this.tab.inTime(1000, asking).catch(() => undefined))?.result.value);
  }
}
