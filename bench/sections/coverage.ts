import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { text } from 'node:stream/consumers';
import { interleave, type Trial } from '../support/samples.ts';
import { GABS, Sandbox } from '../support/sandbox.ts';
import { type Row, showMs, showRatio } from '../support/table.ts';

// In each game, 500 balls bounce and nothing is drawn. So a frame is nearly all script, which is the dearest case.

const GDSCRIPT = `extends Node
class Ball:
	var x := 0.0
	var speed := 3.0
	func move() -> void:
		x += speed
		if x < 0 or x > 640:
			speed = -speed
var balls: Array = range(500).map(func(_n): return Ball.new())
func _process(_delta: float) -> void:
	for ball: Ball in balls:
		ball.move()`;

const LUA = `local balls = {}
for n = 1, 500 do balls[n] = { x = n, speed = 3 } end
local function move(ball)
	ball.x = ball.x + ball.speed
	if ball.x < 0 or ball.x > 640 then
		ball.speed = -ball.speed
	end
end
function update()
	for _, ball in ipairs(balls) do
		move(ball)
	end
end`;

const PYTHON = `import pygame
class Ball:
    x, speed = 0, 3
    def move(self):
        self.x += self.speed
        if self.x < 0 or self.x > 640:
            self.speed = -self.speed
balls = [Ball() for _ in range(500)]
pygame.display.set_mode((64, 64))
while not pygame.event.get(pygame.QUIT):
    for ball in balls:
        ball.move()
    pygame.display.flip()`;

const PAGE = `<script>
const balls = Array.from({ length: 500 }, (_, x) => ({ x, speed: 3 }));
function move(ball) {
  ball.x += ball.speed;
  if (ball.x < 0 || ball.x > 640)
    ball.speed = -ball.speed;
}
requestAnimationFrame(function update() {
  for (const ball of balls)
    move(ball);
  requestAnimationFrame(update);
});
</script>`;

const EXACT = { headless: true, frozen: true, seed: 1 };
const stepOf = (frames: number): object => ({ tool: 'time/step', arguments: { frames }, timeout: 120 });

interface Game {
  target: string;
  bridge: { type: string; project: string };
  files: Record<string, string>;
  step: object;
}

const GAMES: Record<string, Game> = {
  Godot: {
    target: process.env.GODOT ?? 'godot',
    bridge: { type: 'godot', project: '', ...EXACT },
    files: {
      'project.godot': 'config_version=5\n[application]\nrun/main_scene="res://main.tscn"',
      'main.tscn':
        '[gd_scene format=3]\n[ext_resource type="Script" path="res://main.gd" id="1"]\n[node name="Main" type="Node"]\nscript = ExtResource("1")',
      'main.gd': GDSCRIPT,
    },
    step: stepOf(3000),
  },
  LÖVE: {
    target: process.env.LOVE || 'love',
    bridge: { type: 'love', project: '', ...EXACT },
    files: { 'main.lua': `${LUA}\nlove.update = update` },
    step: stepOf(10_000),
  },
  pygame: {
    target: process.env.PYTHON || '/usr/bin/python3',
    bridge: { type: 'pygame', project: 'main.py', ...EXACT },
    files: { 'main.py': PYTHON },
    step: stepOf(3000),
  },
  'A browser': {
    target: process.env.CHROME || '/usr/bin/chromium',
    bridge: { type: 'web', project: '', ...EXACT },
    files: { 'index.html': PAGE },
    step: stepOf(3000),
  },
  // It has no frames to step. Here a call waits for one long step of the server.
  Luanti: {
    target: process.env.GABS_LUANTI_BIN || '/usr/lib/minetest/minetestserver',
    bridge: { type: 'luanti', project: '' },
    files: {
      'init.lua': `${LUA}\ncore.register_globalstep(function() for _ = 1, 100000 do update() end end)`,
      'mod.conf': 'name = balls',
    },
    step: { tool: 'script/eval', arguments: { code: '1' } },
  },
};

/** Gives the time of the scenario's second step. The first warms the game up. */
function trial(sandbox: Sandbox, flags: string[]): Trial {
  return async () => {
    const child = sandbox.spawn([...GABS, 'test', 'steps.yaml', '--json', ...flags]);
    const output = await text(child.stdout);
    const { passed, coverage, scenarios } = JSON.parse(output);
    assert.equal(passed, 1, output.slice(0, 2000));
    if (flags.length > 0) assert.equal(coverage.hit, coverage.lines);
    return scenarios[0].steps[1].durationMs;
  };
}

async function rowOf(name: string, { target, bridge, files, step }: Game): Promise<Row> {
  const What = `${name}: stepping with coverage, against without`;
  if (spawnSync(target, ['--version']).status !== 0)
    return { cells: { What, Ours: `Not measured: no ${target}` } };

  const sandbox = new Sandbox();
  const folder = join(sandbox.home, 'game');
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), content);
  }
  sandbox.configure({ game: { target, bridge: { ...bridge, project: join(folder, bridge.project) } } });
  writeFileSync(join(sandbox.home, 'steps.yaml'), JSON.stringify({ game: 'game', steps: [step, step] }));

  const [plain, covered] = await interleave({ rounds: 5, warmUps: 0 }, [
    trial(sandbox, []),
    trial(sandbox, ['--coverage', 'report']),
  ]);
  return {
    cells: {
      What,
      Floor: showMs(plain.ms),
      Ours: showMs(covered.ms),
      Ratio: showRatio(covered.ratio),
      Target: '≤ 2×',
    },
    holds: covered.ratio <= 2,
  };
}

export async function coverage(): Promise<Row[]> {
  const rows: Row[] = [];
  for (const [name, game] of Object.entries(GAMES)) rows.push(await rowOf(name, game));
  return rows;
}
