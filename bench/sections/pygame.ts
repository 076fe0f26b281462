import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { setTimeout as sleep } from 'node:timers/promises';
import { cpuMs, HAS_PROC } from '../support/proc.ts';
import { interleave } from '../support/samples.ts';
import { GABS, Sandbox } from '../support/sandbox.ts';
import { Server } from '../support/server.ts';
import { type Row, showMs, showRatio } from '../support/table.ts';

const PYTHON = process.env.PYTHON || '/usr/bin/python3';
const FRAMES = 1000;
const WATCH_MS = 3000;

/** A hundred moving sprites and a score. Given a number of frames, it runs those with no cap and prints their time. */
const MAIN = `
import random, sys, time
import pygame

pygame.init()
screen = pygame.display.set_mode((800, 600))
font, clock = pygame.font.Font(None, 24), pygame.time.Clock()
picture = pygame.Surface((32, 32), pygame.SRCALPHA)
pygame.draw.circle(picture, "orange", (16, 16), 15)
pygame.image.save(picture, __file__ + ".png")

class Ball(pygame.sprite.Sprite):
    def __init__(self):
        super().__init__()
        self.image = pygame.image.load(__file__ + ".png").convert_alpha()
        self.rect = self.image.get_rect(x=random.randrange(768), y=random.randrange(568))

    def update(self):
        self.rect.x = (self.rect.x + 3) % 768

balls = pygame.sprite.Group(Ball() for _ in range(100))
last = int(sys.argv[1]) if sys.argv[1:] else None
frames, began = 0, time.perf_counter()
while frames != last and not pygame.event.get(pygame.QUIT):
    frames += 1
    balls.update()
    screen.fill("navy")
    balls.draw(screen)
    screen.blit(font.render(f"Score {frames}", True, "white"), (10, 10))
    pygame.display.flip()
    clock.tick(0 if last else 60)
print((time.perf_counter() - began) * 1000)
`;

async function uncapped(sandbox: Sandbox, script: string): Promise<number> {
  const env = { SDL_VIDEODRIVER: 'dummy', SDL_AUDIODRIVER: 'dummy', PYGAME_HIDE_SUPPORT_PROMPT: '1' };
  const child = sandbox.spawn([PYTHON, script, String(FRAMES)], env);
  const closed = once(child, 'close');
  const [line] = await Promise.race([once(createInterface(child.stdout), 'line'), closed]);
  await closed;
  assert.ok(typeof line === 'string' && Number(line) > 0);
  return Number(line);
}

export async function pygame(): Promise<Row[]> {
  if (!HAS_PROC || spawnSync(PYTHON, ['-c', 'import pygame']).status !== 0)
    return [{ cells: { What: 'Not measured: it needs pygame on Linux' } }];

  const sandbox = new Sandbox();
  const project = join(sandbox.home, 'game', 'main.py');
  mkdirSync(join(sandbox.home, 'game'));
  writeFileSync(project, MAIN);
  sandbox.configure({
    game: { target: PYTHON, bridge: { type: 'pygame', project, headless: true, frozen: true, seed: 1 } },
  });

  const server = await new Server(sandbox, GABS).initialize();
  const { pid } = (await server.tool('games_start', { gameId: 'game' })).value;
  try {
    const [bare, stepped] = await interleave({ rounds: 7 }, [
      () => uncapped(sandbox, project),
      async () => {
        const { value, ms } = await server.tool('time/step', { frames: FRAMES });
        assert.equal(value.stepped, FRAMES);
        return ms;
      },
    ]);

    const before = cpuMs(pid);
    await sleep(WATCH_MS);
    const share = (cpuMs(pid) - before) / WATCH_MS;

    return [
      {
        cells: {
          What: `A step of ${FRAMES} frames with 100 sprites, against the game's own uncapped speed`,
          Floor: showMs(bare.ms),
          Ours: showMs(stepped.ms),
          Ratio: showRatio(stepped.ratio),
          Target: '≤ 1.3×',
        },
        holds: stepped.ratio <= 1.3,
      },
      {
        cells: { What: 'A frozen game', Ours: `${(share * 100).toFixed(1)}% of a core`, Target: '< 5%' },
        holds: share < 0.05,
      },
    ];
  } finally {
    await server.tool('games_stop', { gameId: 'game' });
    await server.close();
  }
}
