import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Random } from '../../../src/explore/random.ts';
import { Archive } from '../../../src/explore/search/archive/archive.ts';
import { Loops } from '../../../src/explore/search/archive/loops.ts';
import { holding } from '../../../src/explore/timed.ts';

const START = { seed: 1, cost: 0, depth: 0, place: 0, screen: 0, health: 1 };
const [KEY, PIT, FRAMES] = [4, -3, 100];

/** A corridor with a key on one side, and on the other a pit that takes it and leads back to the start. */
function walk(moves) {
  let [route, x, hasKey] = [START, 0, false];
  for (const move of moves) {
    x += move.way;
    const isThrownBack = x === PIT;
    [x, hasKey] = isThrownBack ? [0, false] : [x, hasKey || x === KEY];
    const place = 2 * x + Number(hasKey);
    route = {
      ...route,
      cost: route.cost + FRAMES,
      position: x,
      place,
      isThrownBack,
      last: { move, before: route },
    };
  }
  return route;
}

test('a route without its loops leads to the same place, in a game where nothing else moves', () => {
  const kinds = new Set();
  fc.assert(
    fc.property(fc.array(fc.constantFrom(-1, 1), { minLength: 30, maxLength: 120 }), (ways) => {
      const route = walk(ways.map((way, id) => ({ id, way, ...holding([], FRAMES) })));
      const [loops, random] = [new Loops(), new Random(1, 0)];
      for (let short = loops.shorten(route, random); short; short = loops.shorten(route, random)) {
        const end = walk(short.moves);
        kinds.add(short.kind);
        expect(end.position).toBe(route.position);
        expect(end.cost).toBeLessThanOrEqual(0.75 * route.cost);
        if (short.kind === 'unchanged') expect(end.place).toBe(route.place);
      }
    }),
    { seed: 1 },
  );
  expect(kinds.size).toBe(3);
});

test("a place from before the actor's cells were drawn anew is not taken for a rare one", () => {
  const archive = new Archive();
  const region = archive.regionOf(['the game', '']);
  const visit = (grid) => {
    const landmark = { scene: '', actor: { name: 'hero', at: [0, 0], within: 1 } };
    archive.visit(region, { cell: grid, grid, district: grid, route: START, landmark, isSteady: true });
  };
  for (const grid of ['old', ...Array(10).fill('new')]) visit(grid);
  const random = new Random(1, 0);
  expect(new Set(Array.from({ length: 20 }, () => archive.choose(random).cell))).toEqual(new Set(['new']));
});

test('routes that share no moves are bounded by their moves, and each region keeps a place', () => {
  const archive = new Archive();
  const moves = Array.from({ length: 100 }, (_, id) => ({ id, way: 1, ...holding([], FRAMES) }));
  for (let index = 0; index < 1000; index++) {
    const arrival = { cell: `${index}`, grid: '', district: '', landmark: { scene: '' }, isSteady: true };
    archive.visit(archive.regionOf(['level', `${index % 10}`]), { ...arrival, route: walk(moves) });
  }
  archive.boundRoutes();
  expect(archive.regions.map(({ places }) => places.size).sort((a, b) => b - a)).toEqual([
    100, 100, 100, 1, 1, 1, 1, 1, 1, 1,
  ]);
  expect(archive.forgotten).toBe(693);
});
