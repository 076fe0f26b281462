import type { Play } from '../game/play.ts';
import type { Walker } from '../game/walkers.ts';
import { circle, group, line, rect, shape } from './svg.ts';

const INK = '#33384d';
const COATS = ['#ef6f5e', '#8a6fd1', '#f2a03d', '#3f8fd6', '#e667a6'];

/** Drawn facing right with its feet at the origin. */
export function drawWalker({ id, x, y, facing, action, planks, digs, glider, blocking }: Walker): string {
  const coat = COATS[id % COATS.length] ?? INK;
  const stride = blocking || (x + id) % 2 === 0 ? 0.2 : 0.05;

  return group(
    `translate(${x + 0.5} ${y + 1}) scale(${facing} 1)`,
    glider && action === 'falling' && line('M-1.2 -2.6L0 -1L1.2 -2.6', INK, 0.06),
    glider && action === 'falling' && shape('M-1.4 -2.5a1.4 1.1 0 0 1 2.8 0Z', coat),
    glider && rect(-0.9, -1.3, 0.5, 0.75, '#fbf0dc', 0.2),
    planks > 0 && line('M-1 -.7L-.5 -2.1', '#c98a3f', 0.3),
    digs > 0 && line('M.4 -.7L1 -1.5M.6 -1.75Q1.2 -1.7 1.35 -1.1', INK, 0.13),
    blocking && line('M-1.05 -1H1.05', coat, 0.26),
    line(`M-.2 -.5l${-stride} .4M.2 -.5l${stride} .4`, INK, 0.2),
    rect(-0.62, -1.85, 1.24, 1.5, coat, 0.6),
    rect(-0.25, -1.55, 0.8, 0.62, '#fff3e0', 0.3),
    circle(0.03, -1.25, 0.09, INK),
    circle(0.34, -1.25, 0.09, INK),
    shape('M0 -1.8q-.1 -.6 .55 -.6q0 .55 -.55 .6', '#3f8c47'),
  );
}

/** A dot for each walker, green once saved and red once dead, and a bar for the time left. */
export function drawScore({ walkers, tick, tickLimit }: Play): string {
  const colours: Partial<Record<Walker['action'], string>> = { saved: '#86cf68', dead: '#ef6f5e' };
  const bar = walkers.length * 1.2 + 1;

  return group(
    'translate(1 1)',
    rect(0, 0, bar + 7.8, 1.6, '#33384db0', 0.8),
    ...walkers.map(({ action }, at) => circle(1 + at * 1.2, 0.8, 0.4, colours[action] ?? '#fbf0dc')),
    rect(bar, 0.55, 7, 0.5, '#ffffff40', 0.25),
    rect(bar, 0.55, 7 * (1 - tick / tickLimit), 0.5, '#ffd75e', 0.25),
  );
}
