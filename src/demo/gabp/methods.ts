import { z } from 'zod';
import { CHANNELS, type Game } from '../game/game.ts';
import { SKILLS } from '../game/skills.ts';
import { parse, Refusal } from '../refusal.ts';
import { editingTools } from '../tools/editing.ts';
import { playingTools } from '../tools/playing.ts';
import { RESOURCES } from './resources.ts';
import { getState, setState } from './state.ts';

export interface Caller {
  game: Game;
  subscriptions: Set<string>;
}

type Method = (params: unknown, caller: Caller) => unknown;

const TOOLS = [...playingTools, ...editingTools];

/** Unknown params are ignored, since a later GABP 1.x may add some. */
function method<Shape extends z.ZodRawShape>(
  shape: Shape,
  run: (params: z.output<z.ZodObject<Shape>>, caller: Caller) => unknown,
): Method {
  const schema = z.object(shape);
  return (params: unknown, caller: Caller): unknown => run(parse(schema, params), caller);
}

/** `*` stands for any run of characters. */
function matches(text: string, glob = '*'): boolean {
  const [head = '', ...parts] = glob.split('*');
  const tail = parts.pop();
  if (tail === undefined) return text === head;

  let from = head.length;
  for (const part of parts) {
    const found = text.indexOf(part, from);
    if (found === -1) return false;
    from = found + part.length;
  }
  return text.startsWith(head) && text.slice(from).endsWith(tail);
}

const name = z.string().max(200);
const names = z.array(name).max(200);
const anyObject = z.record(z.string(), z.unknown());
const toolFilter = z.object({ tags: names.optional(), namePattern: name.optional() });

export const METHODS = new Map<string, Method>(
  Object.entries({
    'tools/list': method(
      { filter: toolFilter.optional() },
      ({ filter: { tags = [], namePattern } = {} }) => ({
        tools: TOOLS.filter((tool) => matches(tool.name, namePattern))
          .filter((tool) => tags.every((tag) => tool.tags.includes(tag)))
          .map((tool) => tool.describe()),
      }),
    ),

    // The spec says `arguments`; some bridges send `parameters`.
    'tools/call': method(
      { name, arguments: anyObject.nullish(), parameters: anyObject.nullish() },
      (call, { game }) => {
        const tool = TOOLS.find((candidate) => candidate.name === call.name);
        if (!tool) throw new Refusal('unknownTool', `There is no tool "${call.name}". Call tools/list.`);
        return tool.call(game, call.arguments ?? call.parameters ?? {});
      },
    ),

    'events/subscribe': method({ channels: names.min(1) }, ({ channels }, { subscriptions }) => {
      const subscribed = CHANNELS.filter((channel) => channels.includes(channel));
      for (const channel of subscribed) subscriptions.add(channel);
      return { subscribed };
    }),

    'events/unsubscribe': method({ channels: names.min(1) }, ({ channels }, { subscriptions }) => ({
      unsubscribed: channels.filter((channel) => subscriptions.delete(channel)),
    })),

    'state/get': method({ components: names.optional() }, ({ components }, { game }) => ({
      state: getState(game, components),
      timestamp: Math.floor(Date.now() / 1000),
    })),

    'state/set': method({ updates: anyObject }, ({ updates }, { game }) => ({
      applied: setState(game.play, updates),
    })),

    'resources/list': method({ pattern: name.optional(), namespace: name.optional() }, (filter) => ({
      resources: RESOURCES.map(({ listing }) => listing).filter(
        ({ uri }) => matches(uri, filter.pattern) && matches(new URL(uri).host, filter.namespace),
      ),
    })),

    'resources/read': method({ uri: name }, async ({ uri }, { game }) => {
      const resource = RESOURCES.find(({ listing }) => listing.uri === uri);
      if (!resource)
        throw new Refusal('unknownResource', `There is no resource ${uri}. Call resources/list.`);
      return {
        content: await resource.read(game),
        mimeType: resource.listing.mimeType,
        encoding: resource.encoding,
      };
    }),

    'attention/current': method({}, (_params, { game }) => ({ attention: game.attention.current })),

    'attention/ack': method({ attentionId: name.min(1) }, ({ attentionId }, { game: { attention } }) => ({
      acknowledged: attention.acknowledge(attentionId),
      attentionId,
      currentAttention: attention.current,
    })),
  }),
);

export const WELCOME = {
  agentId: 'gabs-demo',
  app: { name: 'Wayfarers', version: '1.0.0' },
  schemaVersion: '1.1',
  capabilities: {
    methods: ['session/hello', ...METHODS.keys()],
    events: CHANNELS,
    resources: RESOURCES.map(({ listing }) => listing.uri),
    extensions: {
      walkers: {
        skills: Object.keys(SKILLS),
        deltaFields: ['action', 'facing', ...Object.values(SKILLS).flatMap(({ sets }) => Object.keys(sets))],
        noisyFields: ['x', 'y', 'fallen'],
      },
    },
  },
};
