import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Catalog } from '../../../src/session/link/catalog.ts';

const catalogOf = (gameId: string, names: string[], taken: string[] = []) =>
  new Catalog(
    gameId,
    names.map((name) => ({ tool: { name, description: '', inputSchema: {}, tags: [] } })),
    (name) => taken.includes(name),
  );

test.each([
  ['demo', ['inventory/get', 'inventory_get'], 'demo_inventory_get_7f188cfc'],
  ['demo', ['World.PlaceBlock'], 'demo_World_PlaceBlock'],
  ['demo', ['my-mod/do-it'], 'demo_my-mod_do-it'],
  ['demo', ['a//b'], 'demo_a_b'],
  ['demo', ['x_/y'], 'demo_x__y'],
  ['demo', ['über/größe'], 'demo__ber_gr_e'],
  ['7dtd', ['att/open'], 'tool_7dtd_att_open'],
  [
    'demo',
    [`very/${'long_name_'.repeat(8)}end`],
    'demo_very_long_name_long_name_long_name_long_name_long_158ebee7',
  ],
])("%s's %j is named as Go GABS names it", (gameId, names, expected) => {
  expect(catalogOf(gameId, names).find(names.at(-1) as string)?.name).toBe(expected);
});

test('a core name is never taken', () => {
  expect(catalogOf('games', ['list'], ['games_list']).tools[0].name).toMatch(/^games_list_[0-9a-f]{8}$/);
});

test('any names become distinct strict-safe ones that lead back to their tool', () => {
  const text = fc.string({
    unit: fc.constantFrom('a', 'B', '7', '_', '-', '.', '/', ' ', 'ü', '__proto__', 'x'.repeat(30)),
    minLength: 1,
    maxLength: 6,
  });
  fc.assert(
    fc.property(text, fc.uniqueArray(text, { maxLength: 30 }), (gameId, names) => {
      const catalog = catalogOf(gameId, names);
      expect(new Set(catalog.tools.map(({ name }) => name)).size).toBe(names.length);
      for (const mirrored of catalog.tools) {
        expect(mirrored.name).toMatch(/^[A-Za-z][\w-]{0,63}$/);
        expect(catalog.find(mirrored.name)).toBe(mirrored);
      }
    }),
  );
});
