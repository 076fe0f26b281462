import { z } from 'zod';
import { LEVELS } from '../game/levels.ts';
import { countSchema, hasSkill, SKILLS, skillSchema } from '../game/skills.ts';
import type { Walker } from '../game/walkers.ts';
import { Refusal } from '../refusal.ts';
import { capture, PICTURE } from '../screen/capture.ts';
import { type Tool, tool } from './tool.ts';

const levelSchema = z.object({ id: z.string(), name: z.string(), hint: z.string(), needed: z.int() });

const listLevels = tool({
  name: 'level/list',
  title: 'List levels',
  description: 'Lists the levels, each with a hint and how many walkers must reach the exit.',
  tags: ['read-only'],
  input: z.strictObject({}),
  output: z.object({ current: z.string(), levels: z.array(levelSchema) }),
  run: ({ play }) => ({ current: play.level.id, levels: LEVELS.map((level) => levelSchema.parse(level)) }),
});

const loadLevel = tool({
  name: 'level/load',
  title: 'Load a level',
  description: 'Starts a level afresh, dropping all edits. Without a level, restarts the current one.',
  input: z.strictObject({ level: z.string().optional().describe('An id from level/list') }),
  output: levelSchema.extend({ walkers: z.int(), skills: z.record(skillSchema, countSchema) }),
  run(game, { level: id = game.play.level.id }) {
    const level = LEVELS.find((candidate) => candidate.id === id);
    if (!level) {
      const known = LEVELS.map((candidate) => candidate.id).join(', ');
      throw new Refusal('badParams', `There is no level "${id}". Choose one of ${known}.`);
    }

    game.load(level);
    return { ...levelSchema.parse(level), walkers: level.start.walkers, skills: level.skills };
  },
});

const stepTime = tool({
  name: 'time/step',
  title: 'Advance time',
  description:
    'Advances time, which otherwise stands still. Walkers move a cell a tick. Stops when the level ends.',
  input: z.strictObject({ ticks: z.int().min(1).max(1000).default(1) }),
  output: z.object({
    stepped: z.int(),
    tick: z.int(),
    outcome: z.enum(['playing', 'won', 'lost']),
    alive: z.int(),
    saved: z.int(),
    dead: z.int(),
  }),
  run: ({ play }, { ticks }) => ({ stepped: play.step(ticks), ...play.score() }),
});

const skillGuide = Object.entries(SKILLS).map(([name, { does }]) => `A ${name} ${does}.`);

const applySkill = tool({
  name: 'skill/apply',
  title: 'Give a walker a skill',
  description: `Gives a walker a skill and reads it back. ${skillGuide.join(' ')}`,
  input: z.strictObject({
    skill: skillSchema,
    walker: z.int().describe('A walker id; 0 is the leader'),
    requireAvailable: z.boolean().default(true).describe('False gives the skill even when none is left'),
  }),
  output: z.object({
    applied: z.boolean(),
    fields: z.record(z.string(), z.unknown()).describe("The skill's own fields, as the walker now has them"),
    remaining: countSchema,
  }),
  run({ play }, { skill, walker: id, requireAvailable }) {
    const walker = play.give(skill, id, requireAvailable);
    const fields = Object.keys(SKILLS[skill].sets).map((field) => [field, walker[field as keyof Walker]]);
    return {
      applied: hasSkill(walker, skill),
      fields: Object.fromEntries(fields),
      remaining: play.skills[skill],
    };
  },
});

const captureScreen = tool({
  name: 'screen/capture',
  title: 'Take a screenshot',
  description: 'Takes a screenshot of the whole level as a PNG image.',
  tags: ['read-only'],
  input: z.strictObject({}),
  output: z.object({
    mimeType: z.string(),
    width: z.int(),
    height: z.int(),
    data: z.string().describe('Base64'),
  }),
  run: async ({ play }) => ({ mimeType: 'image/png', ...PICTURE, data: await capture(play) }),
});

export const playingTools: Tool[] = [listLevels, loadLevel, stepTime, applySkill, captureScreen];
