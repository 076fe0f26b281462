import { cpSync, readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { expect, test } from 'vitest';
import { GODOT, hasGodot } from '../support/godot.ts';
import { readPicture } from '../support/windows-of.ts';
import { createWorld, type Json, ROOT } from '../support/world.ts';

const SKILL = readFileSync(join(ROOT, 'skills/gabs-playtest/SKILL.md'), 'utf8');
const CALLS = [...SKILL.matchAll(/^```\w*\n(.*?)\n```$/gms)].flatMap(([, block]) => block.split('\n'));
const PLAYER = 'game/scripts/player.gd';

test.runIf(hasGodot)(
  'every call of the skill works, and the test that it saves fails without the edit',
  async () => {
    const world = createWorld();
    const env = { GODOT, DISPLAY: '', WAYLAND_DISPLAY: '' };
    cpSync(join(ROOT, 'examples/godot'), join(world.home, 'game'), {
      recursive: true,
      filter: (path) => basename(path) !== '.godot',
    });
    const original = world.read(PLAYER);
    expect((await world.gabs(['init', 'game', '--no-check'], { env }).done).code).toBe(0);
    const { client, raw } = await world.server([], env);

    const results: Record<string, Json[]> = {};
    const shell = (line: string) => {
      const words = line
        .split(' ')
        .map((word) => (word === '<path>' ? results.games_playtest[0].path : word));
      return world.gabs(words.slice(1), { env }).done;
    };
    for (const line of CALLS) {
      const [, tool, rest] = /^(\S+) (.*)$/.exec(line) as string[];
      if (tool === 'gabs') {
        const { code, stdout, stderr } = await shell(line);
        expect(code, stdout + stderr).toBe(0);
        continue;
      }
      if (tool === 'games_restart') world.write(PLAYER, original.replace('JUMP := 560', 'JUMP := 680'));

      const args = JSON.parse(rest);
      const { isError, content, structuredContent } = await raw(tool, args, { timeout: 170_000 });
      expect(isError ?? false, `${line}\n${content[0].text}`).toBe(false);
      expect(structuredContent._gabs?.errors).toBeUndefined();
      const name = args.tool ?? tool;
      results[name] = [...(results[name] ?? []), { ...structuredContent, image: content[1]?.data }];
      // A busy machine may need longer than a start waits.
      if (structuredContent.code === 'started_bridge_pending')
        await raw('games_wait', { status: 'connected', timeout: 120 }, { timeout: 170_000 });
    }

    const [jump] = results['input/key'];
    const [replay, rewind] = results.games_restart.map(({ replayed }) => replayed);
    expect(results['screen/look'][0].items).toContainEqual(expect.objectContaining({ text: 'Play' }));
    const picture = await readPicture(Buffer.from(results['screen/capture'][0].image, 'base64'));
    expect(picture.share('000000')).toBeLessThan(0.5);
    expect(results['input/mouse'][0].seen.scene).toContain('meadow');
    expect(results['time/step'][0].matched).toBe(true);
    expect(jump.watched.y.min).toBeLessThan(jump.watched.y.first - 50);
    expect(replay.frame).toBe(jump.frame);
    expect(JSON.stringify(replay.diverged)).toContain('Player');
    expect(rewind).toEqual({ frame: jump.frame - 60 });

    world.write(PLAYER, original);
    expect(await shell(CALLS.at(-1) as string)).toMatchObject({
      code: 1,
      stdout: expect.stringContaining('watched.y.min'),
    });

    const { messages } = await client.getPrompt({ name: 'bug-finder', arguments: { game: 'ember-hollow' } });
    for (const text of [client.getInstructions(), (messages[0].content as Json).text])
      expect(text).toMatch(
        /seed: 1.*frozen: true.*screen\/look.*time\/step.*replay: true.*expect.*"export"/s,
      );
  },
  360_000,
);
