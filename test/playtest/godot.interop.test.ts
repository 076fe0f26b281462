import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import sharp from 'sharp';
import { expect, test } from 'vitest';
import { isFailure } from '../../src/trace/trace-format.ts';
import { TraceReader } from '../../src/trace/trace-reader.ts';
import { GODOT, hasGodot, project } from '../support/godot.ts';
import { createSuite, verdicts } from '../support/scenarios.ts';

const SLOW = { timeout: 300_000, skip: !hasGodot };

const SCRIPT = `var door = null
var opened := false
var roll := 0
var save := ""

func _ready():
	roll = randi()
	save = FileAccess.get_file_as_string("user://save.txt") if FileAccess.file_exists("user://save.txt") else "none"
	FileAccess.open("user://save.txt", FileAccess.WRITE).store_string("spoilt")

func _input(event):
	if event is InputEventKey and event.pressed:
		print("opening the door")
		door.open()
		opened = true

func _draw():
	draw_rect(Rect2(0, 0, 320, 180), Color.RED)`;

function godotSuite(bridge: object, entry: object = {}) {
  const suite = createSuite({
    g: { target: GODOT, bridge: { type: 'godot', project: '../game', ...bridge }, ...entry },
  });
  for (const [path, content] of Object.entries(project(SCRIPT))) suite.write(`game/${path}`, content);
  return suite;
}

const evaluate = (code: string, more: object = {}) => ({ tool: 'script/eval', arguments: { code }, ...more });

test('a failing Godot scenario leaves a trace that shows the cause', SLOW, async () => {
  const suite = godotSuite({}, { display: 'virtual' });
  const steps = [
    { tool: 'input/key', arguments: { key: 'Enter' } },
    evaluate('scene.opened', { expect: 'value' }),
  ];
  const { code, byName } = await suite.run({ door: { frozen: true, steps } }, ['--trace', 'kept']);
  expect(code).toBe(1);
  expect(byName.door.failure).toMatchObject({
    code: 'game_error',
    step: expect.stringContaining('input/key'),
  });

  const trace = new TraceReader(join(suite.home, 'kept/door'));
  const records = [...trace.read()].map(({ record }) => record).sort((a, b) => a.at - b.at);
  const [cause] = records.filter(isFailure);
  expect(cause).toMatchObject({
    type: 'error',
    text: expect.stringContaining("'open'"),
    file: 'res://main.gd',
    line: 15,
  });
  expect(records.findLast(({ type, at }) => type === 'call' && at <= cause.at)).toMatchObject({
    tool: 'input/key',
    arguments: { key: 'Enter' },
  });
  expect(records.flatMap((record) => (record.type === 'log' ? record.lines : []))).toContain(
    'opening the door',
  );

  const verdict = records.find(({ type }) => type === 'note');
  expect(verdict).toMatchObject({ kind: 'FAIL', captions: ['screen'] });
  const { dominant } = await sharp(trace.picture(verdict?.pictures?.[0] ?? '')).stats();
  expect([dominant.r > 240, dominant.g < 16]).toEqual([true, true]);
});

test('Godot scenarios run side by side, each from its own seed and fixture', SLOW, async () => {
  const suite = godotSuite({ headless: true });
  suite.write('day/save.txt', 'day two');
  // None ends before all three have written into one folder, so they must run at once.
  const meeting = `${join(suite.home, 'meeting').replaceAll('\\', '/')}/`;
  mkdirSync(meeting);
  const scenario = (name: string, save: string, head: object) => ({
    frozen: true,
    ...head,
    steps: [
      evaluate('scene.roll'),
      evaluate('scene.save', { expect: { value: save } }),
      { tool: 'games_state', expect: { frozen: true, frame: 0 } },
      evaluate(`FileAccess.open("${meeting}${name}", FileAccess.WRITE).close()`),
      {
        wait: {
          ...evaluate(`DirAccess.get_files_at("${meeting}").size()`),
          until: 'value >= `3`',
          timeout: 120,
        },
      },
    ],
  });

  const ran = await suite.run(
    {
      a: scenario('a', 'day two', { seed: 7, fixture: 'day' }),
      b: scenario('b', 'none', { seed: 7 }),
      c: scenario('c', 'none', { seed: 8 }),
    },
    ['--jobs', '3'],
  );
  expect(verdicts(ran)).toEqual({ a: 'passed', b: 'passed', c: 'passed' });
  const [a, b, c] = ran.json.scenarios.map(({ steps }) => steps[0].result.value);
  expect([a === b, a === c]).toEqual([true, false]);
  expect(suite.read('day/save.txt')).toBe('day two');
});
