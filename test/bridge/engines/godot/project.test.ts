import { createHash } from 'node:crypto';
import { rmSync, symlinkSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { readProjectFiles } from '../../../../src/bridge/engines/godot/files.ts';
import { checkGodot, recogniseGodot } from '../../../../src/bridge/engines/godot/project.ts';
import { channelsIn } from '../../../../src/bridge/engines/godot/scripts.ts';
import { findStale } from '../../../../src/bridge/engines/godot/stale.ts';
import { createWorld, onPosix } from '../../../support/world.ts';

const md5 = (text: string) => createHash('md5').update(text).digest('hex');

describe('a Godot project', () => {
  test('is recognised by its folder or its file, however that was saved', () => {
    const { home, write } = createWorld();
    const file = write(
      'a/project.godot',
      '\uFEFF; A comment\r\nconfig_version=5\r\n\r\n[application]\r\nconfig/name = "Say \\"hi\\"; é" ; more\r\n',
    );
    const expected = { project: join(home, 'a'), name: 'Say "hi"; é' };
    expect([recogniseGodot(file), recogniseGodot(join(home, 'a'))]).toEqual([expected, expected]);
    expect(recogniseGodot(home)).toBeUndefined();
    expect(recogniseGodot(write('game.exe', ''))).toBeUndefined();
    expect(() => recogniseGodot(write('old/project.godot', 'config_version=4'))).toThrow('Godot 3');
  });

  test.runIf(onPosix)('needs an engine of the right version and build', async () => {
    const { home, write, script } = createWorld();
    const check = (answer: string) =>
      checkGodot(script('godot', `echo '${answer}'`), home, AbortSignal.timeout(30_000));
    write('project.godot', 'config_version=5');
    expect(await check('4.3.stable.official.77dcf97d8')).toBe('4.3.stable.official.77dcf97d8');
    await expect(check('3.5.2.stable')).rejects.toThrow('is Godot 3.5.2');
    await expect(check('4.1.stable')).rejects.toThrow('4.3');
    await expect(check('LOVE 11.4')).rejects.toThrow('does not answer');

    write('Game.csproj', '');
    await expect(check('4.3.stable.official')).rejects.toThrow('.NET');
    expect(await check('4.3.stable.mono.official')).toContain('mono');
  });

  test("is stale only where Godot's own records differ from its files", () => {
    const world = createWorld();
    const folder = join(world.home, 'game');
    const write = (path: string, text: string | Buffer) => world.write(`game/${path}`, text);
    const stale = () => findStale(folder, readProjectFiles(folder)).join('\n');
    write('project.godot', 'config_version=5');
    expect(stale()).toContain('fresh');

    write('hero.gd', '\uFEFF@icon("res://a.png") class_name Hero\r\n# class_name Old');
    utimesSync(write('a.png.import', '[deps]\ndest_files=["res://.godot/imported/a.ctex"]'), 1, 1);
    write('a.png', 'one');
    write('.godot/imported/a.ctex', '');
    utimesSync(write(`.godot/imported/a.png-${md5('res://a.png')}.md5`, `source_md5="${md5('one')}"`), 2, 2);
    write(
      '.godot/global_script_class_cache.cfg',
      'list=[{\n"class": &"Hero",\n"language": &"GDScript",\n"path": "res://hero.gd"\n}]',
    );
    for (const unseen of ['.git/b.png', 'docs/.gdignore', 'docs/b.png', 'other/project.godot', 'other/b.png'])
      write(unseen, '');
    write('level.tscn', '');
    symlinkSync(folder, join(folder, 'loop'), 'junction');
    expect(stale()).toBe('');

    write('menu.gd', 'const Level = preload("uid://bb")\ncall_group("gabs", "send_event", "menu/opened")');
    expect(stale()).toBe('uid://bb');
    expect(channelsIn(readProjectFiles(folder))).toEqual(['menu/opened']);
    const entry = Buffer.from([1, 0, 0, 0, 35, 0, 0, 0, 0, 0, 0, 0, 16, 0, 0, 0]);
    write('.godot/uid_cache.bin', Buffer.concat([entry, Buffer.from('res://level.tscn')]));
    expect(stale()).toBe('');

    write('a.png', 'two');
    write('new.WAV', '');
    rmSync(join(folder, 'hero.gd'));
    for (const cause of ['a.png', 'new.WAV', 'class Hero']) expect(stale()).toContain(cause);
  });
});
