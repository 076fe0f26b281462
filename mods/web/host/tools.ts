// The driver, which src/bridge/play/driver.ts describes, and the browser's own tools.

import type { JsonObject } from '../../../src/base/json.ts';
import type { Aiming, Capturing, Drawing, Looking, Plan } from '../../../src/bridge/play/driver.ts';
import { fromDrawList } from '../../../src/bridge/play/look/draw-list.ts';
import { CODES, type NodeQuery, Refusal, type Requests } from '../protocol.ts';
import type { Clock } from './clock.ts';
import type { Caller, Tool } from './gabp.ts';
import * as journal from './journal.ts';
import { runPlan } from './plans.ts';
import { settings } from './settings.ts';

/** As many as code that awaits may take. */
const MOST_AWAITED_FRAMES = 600;

const text = (description: string): object => ({ type: 'string', maxLength: 1000, description });

const SCENE_TOOLS: Record<
  'tree' | 'find' | 'get',
  { description: string; properties: object; required?: string[] }
> = {
  tree: {
    description:
      "An outline of the Phaser, PixiJS or three.js scene. `more` counts a node's children left out.",
    properties: {
      path: text('The top node'),
      depth: {
        type: 'integer',
        minimum: 0,
        description: 'Levels below the top. Without it, as many nodes as fit an overview',
      },
    },
  },
  find: {
    description: 'Finds the nodes that meet all the conditions given, in any letter case.',
    properties: {
      name: text('Part of the name'),
      type: text('Part of the type'),
      text: text('Part of the text that it shows'),
    },
  },
  get: {
    description:
      "Reads a node's properties, such as body.velocity: by default its place and its plain values.",
    properties: {
      path: text('From scene/tree or scene/find'),
      properties: { type: 'array', items: { type: 'string' } },
    },
    required: ['path'],
  },
};

/** For a request that changes nothing, and so may be made again of the next page. */
function read<Name extends keyof Requests>(
  clock: Clock,
  name: Name,
  args: Parameters<Requests[Name]>[0],
): Promise<Awaited<ReturnType<Requests[Name]>>> {
  return clock.turns.run(async () => {
    const result = (await clock.page.ask(name, args)) ?? (await clock.page.ask(name, args));
    if (result) return result as never;
    throw new Refusal(CODES.exception, 'The page does not answer. See games_logs, and restart the game.');
  });
}

async function items(clock: Clock, { whole, shapes, path }: Looking): Promise<Drawing> {
  const { items: listed, ...rest } = await read(clock, 'list', { whole, shapes, path });
  const { x, y } = clock.devices.pointer;
  const { width, height } = settings.picture;
  // The canvases are named together, so that no two of their things have one ref.
  const canvases = listed.filter((one) => Array.isArray(one));
  const marks = canvases.map(() => ({}));
  const named = fromDrawList(canvases.flatMap((one, index) => [...one, marks[index] as object]));
  const take = (): Drawing['items'] =>
    named.splice(0, named.indexOf(marks.shift() as object) + 1).slice(0, -1);
  const all = listed.flatMap((one) => (Array.isArray(one) ? take() : one));
  return { ...rest, items: all, frame: clock.frame, frozen: clock.isFrozen, width, height, pointer: [x, y] };
}

async function evaluate(clock: Clock, code: string): Promise<object> {
  const { page, turns } = clock;
  const { url } = page.tab;
  let answer = await turns.run(() => page.ask('run', { code }).finally(() => clock.settleAfterChange()));
  for (let frames = 0; !answer && frames < MOST_AWAITED_FRAMES && page.tab.url === url; frames++) {
    await clock.advance({ frames: 1, isLastSeen: true }, clock.isFrozen);
    answer = await turns.run(() => page.ask('answer', {}));
  }
  return answer ?? { value: null, waiting: true };
}

async function capture(clock: Clock, { collisions }: Capturing): Promise<object> {
  const notes = [
    ...(clock.isDrawn ? [] : ['The last frame was not drawn, so this is an earlier one. Step one more.']),
    ...(collisions ? ['A page does not tell where its collision shapes are, so none are shown.'] : []),
  ];
  return { image: await clock.turns.run(() => clock.capture()), note: notes.join(' ') || undefined };
}

function freeze(clock: Clock, frozen: boolean): Promise<object> {
  clock.interruptions++;
  clock.setFrozen(frozen);
  return clock.turns.run(async () => {
    const { frame } = clock;
    // The page falls silent, or sounds again, as it is next spoken to.
    await clock.page.ask('check', {});
    return { frame, frozen };
  });
}

export function toolsOf(clock: Clock, close: () => void): Tool[] {
  const held: Record<string, (args: never, caller: Caller) => Promise<unknown>> = {
    'driver/run': (plan: Plan, caller) => runPlan(clock, plan, caller),
    'driver/eval': ({ code }: { code: string }) => evaluate(clock, code),
    'driver/capture': (what: Capturing) => capture(clock, what),
    'driver/items': (looking: Looking) => items(clock, looking),
    'driver/aim': (aiming: Aiming) => read(clock, 'aim', aiming),
    'driver/freeze': ({ frozen }: { frozen: boolean }) => freeze(clock, frozen),
    'driver/frame': () =>
      clock.turns.run(() => clock.page.ask('check', {})).then(() => ({ frame: clock.frame })),
  };

  async function onRecord(
    { call, name, arguments: args }: { call: string; name: string; arguments: JsonObject },
    caller: Caller,
  ): Promise<unknown> {
    const run = Object.hasOwn(held, name) && held[name];
    if (!run) throw new Refusal(CODES.unknownTool, `There is no tool "${name}".`);
    await clock.turns.run(() => journal.write({ frame: clock.frame, begin: call, name }));
    try {
      return await run(args as never, caller);
    } finally {
      // A call that the page is stuck in has no end.
      const end = async (): Promise<void> =>
        journal.write({ end: call, print: await clock.page.ask('print', {}), frame: clock.frame });
      await clock.turns.run(end).catch(() => {});
    }
  }

  const driver = Object.entries({ ...held, ...(settings.journal && { 'driver/call': onRecord }) }).map(
    ([name, run]): Tool => ({ name, run: (args, caller) => clock.hold(() => run(args, caller)) }),
  );
  const scene = Object.entries(SCENE_TOOLS).map(
    ([name, { description, ...schema }]): Tool => ({
      name: `scene/${name}`,
      description,
      inputSchema: { type: 'object', ...schema, additionalProperties: false },
      tags: ['read-only', 'debug'],
      run: (query: NodeQuery) => read(clock, name as keyof typeof SCENE_TOOLS, query),
    }),
  );
  const closing = (): object => {
    setImmediate(close);
    return {};
  };
  return [...driver, { name: 'driver/close', run: closing }, ...scene];
}
