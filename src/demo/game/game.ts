import { ATTENTION_CHANNELS, Attention } from './attention.ts';
import { LEVELS, type Level } from './levels.ts';
import type { Objects } from './objects.ts';
import { GAME_CHANNELS, Play } from './play.ts';
import { isAlive } from './walkers.ts';

export const CHANNELS: readonly string[] = [...GAME_CHANNELS, ...ATTENTION_CHANNELS];

/** What outlives a level. */
export class Game {
  readonly attention: Attention;
  play: Play;

  constructor(private readonly announce: (channel: string, payload: object) => void) {
    this.attention = new Attention(announce);
    this.play = new Play(LEVELS[0], 0, announce);
  }

  get objects(): Objects {
    return this.play.ground.objects;
  }

  load(level: Level): void {
    this.play = new Play(level, this.objects.revision, this.announce);
    this.announce('level/loaded', { source: 'agent', level: level.id });
  }

  /** Makes an edited copy of the objects the real thing. */
  commit(draft: Objects, uids: number[]): void {
    const { ground, walkers } = this.play;
    ground.objects = draft;
    this.announce('objects/changed', { source: 'agent', revision: draft.revision, uids });

    for (const walker of walkers.filter(isAlive)) {
      const solid = ground.solidAt(walker.x, walker.y);
      if (solid && walker.action !== 'stuck') {
        walker.action = 'stuck';
        this.attention.raise(
          `An edit buried walker ${walker.id} in ${solid} at ${walker.x},${walker.y}. Move or delete the object to free it.`,
        );
      } else if (!solid && walker.action === 'stuck') {
        walker.action = 'walking';
      }
    }
  }
}
