// The names that the agent's code can see. A module's are private, so the host adds a line to each that opens them.

import { declaredNames } from '../declarations.ts';
import { mainGame } from './look/libraries.ts';
import { type Foreign, liveRealms, type Realm, real } from './state.ts';

type Evaluate = (code: string) => Foreign;

interface Script {
  evaluate: Evaluate;
  names: string[];
  /** Reads those names. Code that is evaluated is shown to the debugger each time, which is slow. */
  readers?: Evaluate[];
}

interface Binding {
  get(): unknown;
  set(value: unknown): void;
}

const MISSING = Symbol('missing');

const scripts: Script[] = [];
const bindings = new Map<string, Binding>();
const builtIn = new WeakMap<Realm, Set<string>>();

export function addScript(evaluate: Evaluate, names: string[]): void {
  // The one that ran last is the nearest to the game's start.
  scripts.unshift({ evaluate, names });
  bindings.clear();
}

export const noteBuiltIns = (realm: Realm): void => void builtIn.set(realm, new Set(Object.keys(realm)));

function attempt(evaluate: Evaluate, name: string): unknown {
  try {
    return evaluate(name);
  } catch {
    return MISSING;
  }
}

function find(name: string): Binding | undefined {
  const global = attempt(real.evaluate, name);
  const frames = liveRealms()
    .slice(1)
    .map((realm): Evaluate => realm.eval);
  const isOwn = (evaluate: Evaluate): boolean =>
    ![MISSING, global].some((other) => Object.is(other, attempt(evaluate, name)));
  const evaluate =
    scripts.find(({ names }) => names.includes(name))?.evaluate ??
    [...scripts.map((script) => script.evaluate), ...(global === MISSING ? frames : [])].find(isOwn);
  if (!evaluate || attempt(evaluate, name) === MISSING) return undefined;
  return { get: evaluate(`() => ${name}`), set: evaluate(`(__value) => { ${name} = __value; }`) };
}

function bindingOf(name: string): Binding | undefined {
  const binding = bindings.get(name) ?? find(name);
  if (binding) bindings.set(name, binding);
  // An element with the id "game" is a global of that name too.
  const own = name === 'game' ? (binding?.get() ?? attempt(real.evaluate, name)) : undefined;
  const isEngines = (own === MISSING || own instanceof Element) && mainGame();
  return isEngines ? { get: mainGame, set() {} } : binding;
}

/** For `with`. */
export const scope: object = new Proxy(Object.create(null), {
  has: (_target, name) => typeof name === 'string' && bindingOf(name) !== undefined,
  get: (_target, name) => (typeof name === 'string' ? bindingOf(name)?.get() : undefined),
  set(_target, name, value) {
    bindingOf(String(name))?.set(value);
    return true;
  },
});

/** The game's own variables at the top of its scripts. */
export function topLevelValues(): Record<string, unknown> {
  const values: Record<string, unknown> = {};
  for (const realm of liveRealms()) {
    for (const name of Object.keys(realm))
      if (!builtIn.get(realm)?.has(name)) values[name] = Object.getOwnPropertyDescriptor(realm, name)?.value;
    for (const script of realm.document.querySelectorAll('script:not([src], [type=module])'))
      for (const name of declaredNames(script.textContent ?? '')) values[name] = attempt(realm.eval, name);
  }
  for (const script of scripts.toReversed()) {
    script.readers ??= script.names.map((name) => attempt(script.evaluate, `() => ${name}`) as Evaluate);
    for (const [index, name] of script.names.entries())
      values[name] = attempt(script.readers[index] as Evaluate, name);
  }
  return values;
}
