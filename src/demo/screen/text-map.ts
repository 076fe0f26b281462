import { HEIGHT, WIDTH } from '../game/objects.ts';
import type { Play } from '../game/play.ts';
import { isAlive } from '../game/walkers.ts';

const MARKS = { terrain: '#', steel: 'X', plank: '=', water: '~', exit: 'E', air: '.' };

const marks = Object.entries(MARKS).map(([what, mark]) => `${mark} ${what}`);
export const LEGEND = `The level as text, a character a cell: ${marks.join(', ')}, and walkers by id`;

export function textMap({ ground, walkers }: Play): string {
  const living = walkers.filter(isAlive);
  const mark = (x: number, y: number): string | number =>
    living.find((walker) => walker.x === x && walker.y === y)?.id ??
    MARKS[ground.solidAt(x, y) ?? ground.gadgetAt(x, y) ?? 'air'];

  const row = (y: number): string => Array.from({ length: WIDTH }, (_, x) => mark(x, y)).join('');
  return Array.from({ length: HEIGHT }, (_, y) => `${row(y)}\n`).join('');
}
