// Runs in each frame of the page, before any script of the game's.

import {
  CODES,
  type Envelope,
  type PageSettings,
  Refusal,
  type Requests,
  type Situation,
  type Value,
} from '../protocol.ts';
import { seedRandom } from '../random.ts';
import { installClock, nextTask } from './clock.ts';
import { compile, failureOf, plain } from './code.ts';
import { capture, fake, installDevices } from './devices.ts';
import { changes } from './fingerprint.ts';
import { advance, check, mark } from './frames.ts';
import { activity, installLoading, loaded, rendered, whoAskedFor } from './loading.ts';
import { aim } from './look/aim.ts';
import { installCanvas } from './look/canvas.ts';
import { watchListeners } from './look/controls.ts';
import { list } from './look/document.ts';
import { watchForLibraries } from './look/libraries.ts';
import { find, get, tree } from './look/nodes.ts';
import { picture } from './look/places.ts';
import { installOutside } from './outside.ts';
import { installPerson, takeInputs } from './person.ts';
import { addScript, noteBuiltIns } from './scope.ts';
import { followLiveness, installSounds } from './sounds.ts';
import { addRealm, type Foreign, type Realm, real, state, takeEvents } from './state.ts';
import { installWebGl } from './webgl.ts';

declare const GABS_SETTINGS: PageSettings;
const { seed, hasWindow, scale } = GABS_SETTINGS;

let awaited: (() => Value) | undefined;

async function settle({ rendering = false }): Promise<void> {
  // Scrolling reaches the page a frame after the compositor has done it.
  if (rendering) await rendered().then(rendered);
  await nextTask();
  await loaded();
}

async function run({ code }: { code: string }): Promise<Value | undefined> {
  const value: Foreign = compile(code)();
  const known = typeof value?.then === 'function' ? undefined : plain(value);
  awaited = known && ((): Value => known);
  const keep = (answer: () => Value): void => {
    awaited = answer;
  };
  if (!known)
    value.then(
      (result: unknown) => keep(() => plain(result)),
      (error: unknown) =>
        keep(() => {
          throw failureOf(error);
        }),
    );
  await settle({});
  return awaited?.();
}

const REQUESTS: Requests = {
  advance,
  settle,
  check,
  run,
  answer: () => awaited?.(),
  list,
  aim,
  print: changes,
  mark,
  fake,
  tree,
  find,
  get,
};

async function ask(name: keyof Requests, args: never, situation: Situation): Promise<string> {
  Object.assign(state, situation);
  followLiveness();
  let outcome: Pick<Envelope, 'result' | 'refusal'>;
  try {
    outcome = { result: await REQUESTS[name](args) };
  } catch (error) {
    const { code, message } =
      error instanceof Refusal ? error : { code: CODES.exception, message: String(error) };
    outcome = { refusal: { code, message } };
  }

  const { hasLoaded } = activity;
  const { isLeaving } = state;
  [activity.hasLoaded, state.isLeaving] = [false, false];
  const inputs = hasWindow && name === 'advance' ? takeInputs() : [];
  const envelope: Envelope = {
    ...outcome,
    events: takeEvents(),
    inputs,
    isCaptured: capture.element !== null,
    hasLoaded,
    isLeaving,
  };
  return real.stringify(envelope);
}

function install(realm: Realm): void {
  addRealm(realm);
  if (hasWindow) installPerson(realm);
  installClock(realm, seed !== undefined);
  if (seed !== undefined) {
    seedRandom(realm, seed);
    // It blinks by the wall clock.
    const sheet = new realm.CSSStyleSheet();
    sheet.replaceSync('* { caret-color: transparent !important; scroll-behavior: auto !important }');
    realm.document.adoptedStyleSheets.push(sheet);
  }
  const parts = [installLoading, installWebGl, installCanvas, installSounds, installDevices, installOutside];
  for (const part of [...parts, watchListeners, watchForLibraries, noteBuiltIns]) part(realm);
  Object.defineProperty(realm, '__gabs', { value: Object.freeze({ ask, install, addScript, whoAskedFor }) });
}

picture.scale = scale;
// A frame from another origin has no way to the page's clock, and keeps its own.
if (window === top) install(window);
else if (frameElement) (parent as Foreign).__gabs?.install(window);
