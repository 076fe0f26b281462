import { Refusal } from '../refusal.ts';
import { Ground } from './ground.ts';
import type { Level } from './levels.ts';
import { Objects } from './objects.ts';
import { type Count, hasSkill, SKILLS, type Skill } from './skills.ts';
import { advance, isAlive, newWalker, type Walker } from './walkers.ts';

const WALKER_SPACING = 3;

export const GAME_CHANNELS = [
  'level/loaded',
  'level/ended',
  'skill/applied',
  'walker/saved',
  'walker/died',
  'objects/changed',
] as const;

/** `source` tells a caller what it did itself, and so already knows, from what the game did. */
export type Announce = (
  channel: (typeof GAME_CHANNELS)[number],
  payload: { source: 'agent' | 'game'; [field: string]: unknown },
) => void;

/** One attempt at one level. Nothing happens between calls, so the same calls give the same game. */
export class Play {
  readonly ground: Ground;
  readonly walkers: Walker[];
  readonly skills: Record<Skill, Count>;
  tick = 0;
  tickLimit: number;
  outcome: 'playing' | 'won' | 'lost' = 'playing';

  constructor(
    readonly level: Level,
    lastRevision: number,
    private readonly announce: Announce,
  ) {
    const { x, y, walkers } = level.start;
    this.ground = new Ground(new Objects(level.objects, lastRevision));
    this.walkers = Array.from({ length: walkers }, (_, id) => newWalker(id, x - id * WALKER_SPACING, y));
    this.skills = { ...level.skills };
    this.tickLimit = level.tickLimit;
  }

  score(): Pick<Play, 'tick' | 'outcome'> & { alive: number; saved: number; dead: number } {
    const count = (action: Walker['action']): number =>
      this.walkers.filter((w) => w.action === action).length;
    const alive = this.walkers.filter(isAlive).length;
    return { tick: this.tick, outcome: this.outcome, alive, saved: count('saved'), dead: count('dead') };
  }

  /** Returns how many ticks passed, which is fewer than asked if the level ends. */
  step(ticks: number): number {
    const start = this.tick;
    while (this.outcome === 'playing' && this.tick < start + ticks) {
      this.tick++;
      for (const walker of this.walkers.filter(isAlive)) this.#move(walker);
      this.#judge();
    }
    return this.tick - start;
  }

  give(skill: Skill, id: number, requireAvailable: boolean): Walker {
    const walker = this.#living(id);
    const left = this.skills[skill];
    if (hasSkill(walker, skill)) {
      throw new Refusal('failed', `Walker ${id} is a ${skill} already. Choose another, or step time.`);
    }
    if (left === 0 && requireAvailable) {
      throw new Refusal(
        'failed',
        `No ${skill} is left. Use another skill, or pass requireAvailable: false.`,
        {
          skills: this.skills,
        },
      );
    }

    Object.assign(walker, SKILLS[skill].sets);
    if (left !== 'unlimited') this.skills[skill] = Math.max(0, left - 1);
    this.announce('skill/applied', { source: 'agent', skill, walker: id, tick: this.tick });
    return walker;
  }

  #living(id: number): Walker {
    if (this.outcome !== 'playing') {
      throw new Refusal('unavailable', `The level is ${this.outcome}. Call level/load to play again.`);
    }

    const living = this.walkers.filter(isAlive);
    const walker = living.find((candidate) => candidate.id === id);
    if (walker) return walker;
    throw new Refusal(
      'failed',
      `Walker ${id} is not in play. Choose one of ${living.map((w) => w.id).join(', ')}.`,
    );
  }

  #move(walker: Walker): void {
    const fate = advance(walker, this.ground, this.walkers);
    if (!fate) return;

    walker.action = fate === 'saved' ? 'saved' : 'dead';
    const event = { source: 'game', walker: walker.id, tick: this.tick } as const;
    if (fate === 'saved') this.announce('walker/saved', { ...event, saved: this.score().saved });
    else this.announce('walker/died', { ...event, cause: fate, x: walker.x, y: walker.y });
  }

  #judge(): void {
    const anyMoving = this.walkers.some((walker) => isAlive(walker) && !walker.blocking);
    if (anyMoving && this.tick < this.tickLimit) return;

    this.outcome = this.score().saved >= this.level.needed ? 'won' : 'lost';
    this.announce('level/ended', { source: 'game', level: this.level.id, ...this.score() });
  }
}
