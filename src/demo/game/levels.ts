import type { Shape } from './objects.ts';
import type { Count, Skill } from './skills.ts';

export interface Level {
  id: string;
  name: string;
  hint: string;
  /** How many walkers must reach the exit. */
  needed: number;
  tickLimit: number;
  skills: Record<Skill, Count>;
  /** The leader, walker 0, stands here; the others queue up to its left. */
  start: { x: number; y: number; walkers: number };
  objects: Shape[];
}

type Cells = [x: number, y: number, w: number, h: number];

const block = (kind: Shape['kind'], [x, y, w, h]: Cells): Shape => ({ kind, x, y, w, h });
const terrain = (...cells: Cells): Shape => block('terrain', cells);
const steel = (...cells: Cells): Shape => block('steel', cells);
const water = (...cells: Cells): Shape => ({ ...block('gadget', cells), gadget: 'water' });
const exit = (x: number, y: number): Shape => ({ ...block('gadget', [x, y, 3, 4]), gadget: 'exit' });

export const LEVELS: [Level, ...Level[]] = [
  {
    id: 'brook',
    name: 'Over the Brook',
    hint: 'Make the leader a builder before it reaches the water.',
    needed: 5,
    tickLimit: 200,
    skills: { builder: 2, digger: 0, glider: 'unlimited', blocker: 1 },
    start: { x: 19, y: 16, walkers: 5 },
    objects: [
      terrain(0, 17, 25, 7),
      terrain(0, 15, 4, 2),
      water(25, 20, 10, 4),
      terrain(35, 17, 29, 7),
      terrain(47, 16, 17, 1),
      terrain(51, 15, 13, 1),
      steel(40, 20, 6, 2),
      exit(57, 11),
    ],
  },
  {
    id: 'hill',
    name: 'Through the Hill',
    hint: 'The hill is too steep to climb, and a pond lies behind it.',
    needed: 5,
    tickLimit: 200,
    skills: { builder: 1, digger: 1, glider: 0, blocker: 0 },
    start: { x: 20, y: 17, walkers: 5 },
    objects: [
      water(0, 21, 6, 3),
      terrain(6, 18, 36, 6),
      terrain(26, 11, 10, 7),
      terrain(28, 9, 6, 2),
      water(42, 21, 8, 3),
      terrain(50, 18, 14, 6),
      exit(58, 14),
    ],
  },
  {
    id: 'cliff',
    name: 'The Long Way Down',
    hint: 'Everyone needs a glider, and someone must turn the others away from the water.',
    needed: 3,
    tickLimit: 200,
    skills: { builder: 0, digger: 0, glider: 'unlimited', blocker: 1 },
    start: { x: 22, y: 6, walkers: 4 },
    objects: [
      terrain(8, 7, 22, 2),
      steel(8, 9, 22, 1),
      terrain(0, 19, 48, 5),
      water(48, 21, 16, 3),
      exit(4, 15),
    ],
  },
];
