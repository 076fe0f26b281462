import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { FOLDER, hasPygame, playPygame, pygameWorld } from '../../../support/pygame.ts';

const FILES = {
  'main.py': 'import queue, engine\ntitle = queue.TITLE\nif __name__ == "__main__":\n    engine.run()\n',
  'queue.py': 'TITLE = "its own queue"\n',
  'engine.py': `import pygame
def run():
    pygame.display.set_mode((64, 48))
    lives, hero = 3, pygame.Rect(1, 2, 3, 4)
    while True:
        pygame.event.get()
        hero.x = 12 // lives
        pygame.display.flip()
`,
  'scores.txt': 'old',
};

const SAVING = `
import glob, os, pathlib, shutil, sqlite3
open("scores.txt", "a").write(" new")
os.makedirs("saves/slots")
pathlib.Path("saves/slots/draft").write_text("level 2")
os.replace("saves/slots/draft", "saves/slots/one.sav")
shutil.copy("scores.txt", "saves/slots/two.sav")
sqlite3.connect("game.db").execute("create table a (b)")
pathlib.Path.home().joinpath("mine.cfg").write_text("loud")
open(file="scores.txt").read(), sorted(glob.glob("saves/*/*.sav")), os.path.exists("game.db")
`;

describe.skipIf(!hasPygame)("a pygame game's script", () => {
  test('may set a cursor with no window', async () => {
    const game = await playPygame(FILES);
    const code = 'import pygame\npygame.mouse.set_cursor(*pygame.cursors.diamond)\n"set"';
    expect(await game.value(code)).toBe('set');
  });

  test("shows code its names and its loop's locals, and ends at an error, whose place is told", async () => {
    const game = await playPygame(FILES);
    expect(await game.value('title, [lives * n for n in (1, 2)], hero')).toEqual([
      'its own queue',
      [3, 6],
      [1, 2, 3, 4],
    ]);
    await game.value('lives = 2');
    await game.step(1);
    expect(await game.value('hero.x')).toBe(6);

    const refused = (code: string) =>
      game.fails('games_call_tool', { tool: 'script/eval', arguments: { code } });
    expect((await refused('raise SystemExit')).message).toContain('SystemExit');
    expect((await refused('while True: pass')).message).toContain('more than 5 s');

    await game.value('lives = 0');
    const ended = await game.fails('games_call_tool', { tool: 'time/step', arguments: { frames: 1 } });
    expect(ended).toMatchObject({ code: 'game_exited', exitCode: 1 });
    expect(ended._gabs.errors).toEqual([
      expect.objectContaining({
        text: expect.stringContaining('ZeroDivisionError'),
        file: expect.stringMatching(/engine\.py$/),
        line: 7,
      }),
    ]);
  });

  test("writes only into GABS's folder, opens no link, and is not given the token", async () => {
    const game = await playPygame(FILES);
    const { home, read, claim } = game.world;
    expect(await game.value(SAVING)).toEqual([
      'old new',
      ['saves/slots/one.sav', 'saves/slots/two.sav'],
      true,
    ]);
    expect(readdirSync(join(home, FOLDER)).sort()).toEqual(Object.keys(FILES).sort());
    expect(read(`${FOLDER}/scores.txt`)).toBe('old');
    expect(read('.gabs/g/.data/game/saves/slots/one.sav')).toBe('level 2');
    expect(read('.gabs/g/.data/home/mine.cfg')).toBe('loud');

    expect(await game.value(`"${claim().endpoint.token}" in str(os.environ)`)).toBe(false);
    await game.value('import webbrowser\nwebbrowser.open_new_tab("http://127.0.0.1:9/help")');
    expect(JSON.stringify(await game.ok('games_logs'))).toContain('asked to open http://127.0.0.1:9/help');
  });

  test('that does not parse fails the start, with its line', async () => {
    const world = pygameWorld({ 'main.py': 'import pygame\nif True\n' });
    const { code, stdout, stderr } = await world.cli('games', 'start', 'g', '--wait');
    expect(code).toBe(1);
    expect(stdout + stderr).toMatch(/main\.py(", line |:)2/);
  });
});
