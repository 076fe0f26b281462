import type { Game } from './engines.ts';

type Call = [tool: string, args: object];

const at = { x: 200, y: 150 };
const to = { x: 260, y: 180 };
const key = (name: string, more = {}): Call => ['key', { key: name, ...more }];
const mouse = (more = {}): Call => ['mouse', { ...at, ...more }];

/** Played in this order on one launch, as `input/…` or as `window/…`. */
export const GESTURES: Record<string, Call[]> = {
  'a key': [key('ArrowRight')],
  'a key twice': [key('Space'), key('Space')],
  'a chord': [key('Shift+a')],
  'a sign that needs Shift': [key('!')],
  'a key down, and up': [key('ArrowRight', { state: 'down' }), key('b'), key('ArrowRight', { state: 'up' })],
  'a letter while Shift is held': [key('Shift', { state: 'down' }), key('a'), key('Shift', { state: 'up' })],
  'a word': [['type', { text: 'Hi 5\n' }]],
  'a move': [['mouse', { x: 10, y: 200, action: 'move' }]],
  'a click': [mouse()],
  'two clicks': [mouse(), mouse()],
  'a right click': [mouse({ button: 'right' })],
  'a double click': [mouse({ action: 'double' })],
  'a drag': [mouse({ action: 'drag', to })],
  'a wheel': [mouse({ action: 'wheel', wheel: 2 }), mouse({ action: 'wheel', wheel: -1 })],
  'a button down, and up': [mouse({ action: 'down' }), key('b'), mouse({ ...to, action: 'up' })],
};

/** Those that need frames, or a keyboard of the engine's own. */
export const ENGINE_GESTURES: Record<string, Call[]> = {
  'a key for one frame': [key('Space', { frames: 1 })],
  'a shortcut': [key('Control+s', { frames: 2 })],
  'text that the keyboard lacks': [['type', { text: '雪😀' }]],
  'a click for one frame': [mouse({ frames: 1 })],
  'a double click in one frame': [mouse({ action: 'double', frames: 1 })],
  'a drag in one frame': [mouse({ action: 'drag', to, frames: 1 })],
  'a wheel with no count': [mouse({ action: 'wheel' })],
  'a click, and a drag at once': [mouse({ frames: 2 }), mouse({ action: 'drag', to, frames: 3 })],
};

/** What each call returned and what the game saw, with frames counted from the gesture's start. */
export async function playOnEngine(game: Game, calls: Call[]) {
  const { frame: began } = await game.step(1);
  const updates = await game.value('probe.frames');
  await game.notes();
  const results = [];
  for (const [tool, args] of calls) {
    const { frame, ...rest } = await game.call(`input/${tool}`, args);
    results.push({ frame: frame - began, ...rest });
  }
  await game.step(2);
  return { results, seen: await game.notes(updates) };
}

/** A window has no frames, so this is the order in which the callbacks ran. */
export async function playOnWindow(game: Game, calls: Call[]) {
  await game.notes();
  const results = [];
  for (const [tool, args] of calls) results.push(await game.call(`window/${tool}`, args));
  await game.step(2);
  await game.call('time/resume');
  const notes = (await game.notes()).map((note) => note.replace(/^\d+ /, ''));
  return { results, seen: notes.filter((note) => !/^(poll|key repeat) /.test(note)) };
}
