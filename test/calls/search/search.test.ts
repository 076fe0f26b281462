import { expect, test } from 'vitest';
import { mod, playing } from '../../support/world.ts';

const descriptors = [
  { name: 'map/right_click_cell', description: 'Opens the menu of a cell.' },
  {
    name: 'herd/relocate',
    description: 'Moves an animal.',
    inputSchema: { properties: { kind: { enum: ['cow'] } } },
  },
  {
    name: 'herd/census',
    description: 'Totals.',
    outputSchema: { description: 'The weight of each animal.' },
  },
  { name: 'screen/capture', description: 'Takes a screenshot.' },
];

test('words find a tool by all that its descriptor says, whatever their punctuation', async () => {
  const { ok } = await playing(mod({ descriptors }));
  await ok('mod/add', { name: 'barn/milk' });

  for (const [query, wanted] of [
    ['right-click a cell', 'map/right_click_cell'],
    ['right-click', 'map/right_click_cell'],
    ['Move the cow.', 'herd/relocate'],
    ['weight', 'herd/census'],
    ['photo', 'screen/capture'],
    ['screnshot', 'screen/capture'],
    ['milk', 'barn/milk'],
  ]) {
    const { tools, nextActions } = await ok('games_tool_names', { query });
    expect([query, tools[0].localName, nextActions]).toEqual([query, wanted, undefined]);
  }
});

test('an empty or weak result points to the bare names, each of which can be called', async () => {
  const { ok } = await playing(mod({ descriptors }));
  const pointer = [{ tool: 'games_tool_names', arguments: { namesOnly: true } }];
  for (const query of ['zzzzzz', 'paint the cow purple'])
    expect((await ok('games_tool_names', { query })).nextActions).toMatchObject(pointer);

  const listing = await ok('games_tool_names', { namesOnly: true });
  expect(listing).toEqual({ names: expect.arrayContaining(['herd/census', 'proc/info']) });
  expect(
    await ok('games_call_tool', { tool: listing.names.find((name) => name.includes('census')) }),
  ).toMatchObject({
    called: 'herd/census',
  });
});
