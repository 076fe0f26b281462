import type { Ground } from './ground.ts';
import { HEIGHT } from './objects.ts';

export const SAFE_FALL = 5;

export interface Walker {
  id: number;
  x: number;
  y: number;
  /** 1 is right, -1 is left. */
  facing: number;
  action: 'walking' | 'falling' | 'building' | 'digging' | 'stuck' | 'saved' | 'dead';
  /** Rows fallen so far. */
  fallen: number;
  planks: number;
  digs: number;
  glider: boolean;
  blocking: boolean;
}

export type Ending = 'saved' | 'drowned' | 'fell';

export function newWalker(id: number, x: number, y: number): Walker {
  return {
    id,
    x,
    y,
    facing: 1,
    action: 'walking',
    fallen: 0,
    planks: 0,
    digs: 0,
    glider: false,
    blocking: false,
  };
}

export function isAlive({ action }: Walker): boolean {
  return action !== 'saved' && action !== 'dead';
}

/** Moves a walker by one tick. Returns its fate if that tick was its last. */
export function advance(walker: Walker, ground: Ground, crowd: Walker[]): Ending | undefined {
  if (ground.solidAt(walker.x, walker.y)) {
    walker.action = 'stuck';
    return undefined;
  }

  if (ground.solidAt(walker.x, walker.y + 1)) {
    if (walker.fallen > SAFE_FALL && !walker.glider) return 'fell';
    walker.fallen = 0;
    walker.action = 'walking';
    if (!walker.blocking) walk(walker, ground, crowd);
  } else {
    walker.action = 'falling';
    walker.fallen++;
    if (++walker.y >= HEIGHT) return 'fell';
  }

  const gadget = ground.gadgetAt(walker.x, walker.y);
  return gadget && (gadget === 'exit' ? 'saved' : 'drowned');
}

function walk(walker: Walker, ground: Ground, crowd: Walker[]): void {
  const x = walker.x + walker.facing;
  const { y } = walker;
  const wall = ground.solidAt(x, y);

  if (crowd.some((other) => other.blocking && isAlive(other) && other.x === x && other.y === y)) {
    walker.facing *= -1;
  } else if (!wall) {
    bridge(walker, ground, x);
    walker.x = x;
  } else if (y > 0 && !ground.solidAt(x, y - 1)) {
    walker.x = x;
    walker.y--;
  } else if (wall === 'terrain' && walker.digs > 0) {
    ground.dig(x, y);
    ground.dig(x, y - 1);
    walker.digs--;
    walker.action = 'digging';
    walker.x = x;
  } else {
    walker.facing *= -1;
  }
}

/** A single step down is no gap, so it costs no plank. */
function bridge(walker: Walker, ground: Ground, x: number): void {
  if (walker.planks === 0 || ground.solidAt(x, walker.y + 1) || ground.solidAt(x, walker.y + 2)) return;

  ground.layPlank(x, walker.y + 1);
  walker.planks--;
  walker.action = 'building';
}
