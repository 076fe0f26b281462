import { type Objects, type Shape, WIDTH } from './objects.ts';

export type Solid = 'terrain' | 'steel' | 'plank';

/** What fills each cell: the level's objects, less what walkers dug out, plus what they built. */
export class Ground {
  readonly #planks = new Set<string>();
  /** A hole belongs to an object, so terrain placed over it later is whole. */
  readonly #holes = new Set<string>();

  constructor(public objects: Objects) {}

  solidAt(x: number, y: number): Solid | undefined {
    if (x < 0 || x >= WIDTH) return 'steel';

    const here = this.objects.at(x, y);
    if (here.some(({ kind }) => kind === 'steel')) return 'steel';
    if (here.some(({ kind, uid }) => kind === 'terrain' && !this.#holes.has(`${uid}@${x},${y}`))) {
      return 'terrain';
    }
    return this.#planks.has(`${x},${y}`) ? 'plank' : undefined;
  }

  gadgetAt(x: number, y: number): Shape['gadget'] {
    return this.objects.at(x, y).findLast(({ gadget }) => gadget)?.gadget;
  }

  layPlank(x: number, y: number): void {
    this.#planks.add(`${x},${y}`);
  }

  dig(x: number, y: number): void {
    for (const { uid } of this.objects.at(x, y)) this.#holes.add(`${uid}@${x},${y}`);
  }
}
