// Keeps the page within the game, whatever its scripts do, and opens their top-level names to script/eval.

import type { Protocol } from 'devtools-protocol';
import { declaredNames } from '../declarations.ts';
import { seedRandom } from '../random.ts';
import type { Coverage } from './coverage.ts';
import { publish } from './gabp.ts';
import { log, settings } from './settings.ts';
import { isLibrary } from './sources.ts';
import type { Tab } from './tab.ts';

/** A larger script is a bundle or an engine, which a direct eval would only slow down. */
const LARGEST_OPENED = 1 << 20;
const INLINE_MODULE = /(<script\b(?![^>]*\bsrc=)[^>]*\btype=["']?module\b[^>]*>)([\s\S]*?)(?=<\/script)/gi;

const notFollowed = (how: string, url: string): void =>
  log(`GABS: the game would have ${how} ${url.slice(0, 500)}`);

const opening = (source: string): string =>
  `;globalThis.__gabs?.addScript((__code)=>eval(__code),${JSON.stringify(declaredNames(source))});`;

/** It moves no line. The last one of a module may be a comment, so the new one then takes its place. */
function opened(body: string, isDocument: boolean): string {
  if (!isDocument) return `${body}\n${opening(body)}`;
  return body.replace(INLINE_MODULE, (_whole, tag: string, source: string) => {
    const isInComment = /\/\/[^\n]*$/.test(source);
    return `${tag}${source}${isInComment ? '\n' : ''}${opening(source)}`;
  });
}

async function intercept(
  tab: Tab,
  paused: Protocol.Fetch.RequestPausedEvent,
  coverage?: Coverage,
): Promise<unknown> {
  const {
    requestId,
    request,
    frameId,
    resourceType,
    responseStatusCode: responseCode,
    responseHeaders = [],
  } = paused;
  const { origin, pathname } = new URL(request.url);
  const isOwn = origin === (tab.origin ?? origin);
  const isDocument = resourceType === 'Document';
  if (isDocument && frameId === tab.frameId && !isOwn) {
    notFollowed('opened', request.url);
    return tab.send('Fetch.failRequest', { requestId, errorReason: 'Aborted' });
  }

  const header = (wanted: string): string =>
    responseHeaders.find(({ name }) => name.toLowerCase() === wanted)?.value ?? '';
  const isCode = /javascript|html/.test(header('content-type'));
  const mayOpen = Number(header('content-length')) < LARGEST_OPENED && !isLibrary(pathname);
  // A minified bundle may hold the author's code too.
  const mayProbe = coverage && !/\/(node_modules|@vite|@id)\//.test(pathname);
  if (responseCode === 200 && isOwn && isCode && (mayOpen || mayProbe)) {
    const { body, base64Encoded } = await tab.send('Fetch.getResponseBody', { requestId });
    const bytes = Buffer.from(body, base64Encoded ? 'base64' : 'utf8');
    const probed = mayProbe ? await coverage.withProbes(request.url, bytes, isDocument) : bytes;
    // One character for each byte, so that any encoding comes through as it was.
    const source = probed.toString('latin1');
    const changed = mayOpen && bytes.length < LARGEST_OPENED ? opened(source, isDocument) : source;
    const kept = responseHeaders.filter(({ name }) => !/^content-(length|encoding)$/i.test(name));
    if (changed.length !== bytes.length)
      return tab.send('Fetch.fulfillRequest', {
        requestId,
        responseCode,
        responseHeaders: kept,
        body: Buffer.from(changed, 'latin1').toString('base64'),
      });
  }
  return tab.send('Fetch.continueRequest', { requestId });
}

async function admit(
  { devtools, sessionId: own }: Tab,
  { sessionId, targetInfo }: Protocol.Target.AttachedToTargetEvent,
): Promise<unknown> {
  if (sessionId === own) return;
  if (targetInfo.type === 'page')
    return devtools.send('Target.closeTarget', { targetId: targetInfo.targetId });
  if (targetInfo.type === 'worker' && settings.seed !== undefined)
    void devtools
      .send('Runtime.evaluate', { expression: `(${seedRandom})(globalThis, ${settings.seed})` }, sessionId)
      .catch(() => {});
  return devtools.send('Runtime.runIfWaitingForDebugger', undefined, sessionId);
}

export async function guard(tab: Tab, coverage?: Coverage): Promise<void> {
  const { devtools } = tab;
  devtools.on('Fetch.requestPaused', (paused) => intercept(tab, paused, coverage));
  devtools.on('Target.attachedToTarget', (attached) => admit(tab, attached));
  devtools.on('Page.windowOpen', ({ url }) => notFollowed('opened', url));
  devtools.on('Browser.downloadWillBegin', ({ url }) => notFollowed('downloaded', url));
  devtools.on('Page.javascriptDialogOpening', ({ type, message, defaultPrompt }) => {
    log(`GABS: answered OK to the game's ${type}: ${message}`);
    publish('dialog/opened', { type, message });
    return tab.send('Page.handleJavaScriptDialog', { accept: true, promptText: defaultPrompt });
  });

  await Promise.all([
    tab.send('Fetch.enable', {
      patterns: [
        { resourceType: 'Document', requestStage: 'Request' },
        { resourceType: 'Document', requestStage: 'Response' },
        { resourceType: 'Script', requestStage: 'Response' },
      ],
    }),
    tab.send('Target.setAutoAttach', { autoAttach: true, waitForDebuggerOnStart: true, flatten: true }),
    tab.send('Page.setInterceptFileChooserDialog', { enabled: true }),
    devtools.send('Browser.setDownloadBehavior', { behavior: 'deny', eventsEnabled: true }),
  ]);
}
