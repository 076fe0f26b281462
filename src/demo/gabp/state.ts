import { z } from 'zod';
import type { Game } from '../game/game.ts';
import { HEIGHT, WIDTH } from '../game/objects.ts';
import type { Play } from '../game/play.ts';
import { countSchema, skillSchema } from '../game/skills.ts';
import { parse, Refusal } from '../refusal.ts';

function wholeState({ play, objects }: Game): Record<string, unknown> {
  const { level, tick, tickLimit, walkers } = play;
  const score = play.score();

  const summary: Record<string, number> = {};
  for (const { action } of walkers) summary[action] = (summary[action] ?? 0) + 1;

  return {
    ...score,
    timer: { limit: tickLimit, left: tickLimit - tick },
    victory: {
      needed: level.needed,
      reachable: play.outcome !== 'lost' && score.saved + score.alive >= level.needed,
    },
    level: { id: level.id, name: level.name, width: WIDTH, height: HEIGHT, revision: objects.revision },
    skills: play.skills,
    walkers: { summary, items: walkers },
  };
}

/** Every top-level key is a component. */
export function getState(game: Game, components: string[] = []): Record<string, unknown> {
  const state = wholeState(game);
  if (components.length === 0) return state;

  const unknown = components.find((name) => !Object.hasOwn(state, name));
  if (unknown !== undefined) {
    throw new Refusal(
      'badParams',
      `There is no component "${unknown}". Choose from ${Object.keys(state).join(', ')}.`,
    );
  }
  return Object.fromEntries(components.map((name) => [name, state[name]]));
}

/** Makes every update or none. */
export function setState(play: Play, updates: unknown): object {
  const settable = z.strictObject({
    skills: z.partialRecord(skillSchema, countSchema).optional(),
    timer: z.strictObject({ limit: z.int().gt(play.tick).max(10_000) }).optional(),
  });
  const applied = parse(settable, updates);

  Object.assign(play.skills, applied.skills);
  play.tickLimit = applied.timer?.limit ?? play.tickLimit;
  return applied;
}
