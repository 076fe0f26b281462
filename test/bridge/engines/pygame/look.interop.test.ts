import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { hasPygame, playPygame } from '../../../support/pygame.ts';
import { ROOT } from '../../../support/world.ts';

const GAME = `
import pygame, pygame.freetype
pygame.init()
screen = pygame.display.set_mode((400, 200))
font, free = pygame.font.SysFont("no such font", 20), pygame.freetype.Font(None, 14)
say = lambda text: font.render(text, True, "white")

panel = pygame.Surface((100, 40), pygame.SRCALPHA)
panel.blit(say("Cached"), (10, 10))
panel = panel.convert_alpha().copy()
pygame.image.save(pygame.Surface((16, 16)), "hero.png")
hero = pygame.sprite.Sprite()
hero.image, hero.rect = pygame.image.load("hero.png").convert(), pygame.Rect(300, 150, 16, 16)
label = pygame.sprite.Sprite()
label.image, label.rect = say("Sprite"), pygame.Rect(200, 150, 1, 1)
group = pygame.sprite.Group(hero, label)
small, background = pygame.Surface((200, 100)), pygame.Surface((400, 200))

def everything():
    small.fill("black")
    small.blit(panel, (0, 0))
    screen.blit(pygame.transform.scale(small, (400, 200)), (0, 0))
    screen.subsurface((200, 0, 200, 100)).blit(say("Part"), (10, 10))
    free.render_to(screen, (10, 100), "Free", "white")
    screen.blits([(free.render("Type", "white")[0], (100, 100))])
    group.draw(screen)

def dirty():
    screen.blit(background, (0, 0), (0, 0, 100, 30))
    screen.blit(say(f"Frame {frames}"), (5, 5))

def gradient():
    for y in range(200):
        pygame.draw.line(screen, (0, 0, y), (0, y), (400, y))
    screen.blit(say("Sky"), (frames % 100, 50))

draw, frames = everything, 0
while True:
    ended = [event for event in pygame.event.get() if event.type == pygame.USEREVENT]
    frames += 1
    draw()
    pygame.display.flip()
`;

describe.skipIf(!hasPygame)('in pygame', () => {
  test('a look follows text through other surfaces, and forgets what was drawn over', async () => {
    const game = await playPygame({ 'main.py': GAME });
    await game.step(5);
    const { items } = await game.call('screen/text');
    expect(Object.fromEntries(items.map(({ text, x, y }) => [text, [x, y]]))).toEqual({
      Cached: [20, 20],
      Part: [210, 10],
      Free: [10, 100],
      Type: [100, 100],
      Sprite: [200, 150],
    });
    expect((await game.call('screen/look')).items).toContainEqual(
      expect.objectContaining({ role: 'actor', name: 'hero.png', at: [308, 158] }),
    );

    await game.value('screen = pygame.display.set_mode((400, 200))\nscreen.blit(say("Once"), (200, 100))');
    await game.value('draw = dirty');
    await game.step(50);
    expect((await game.texts()).sort()).toEqual(['Frame 55', 'Once']);
    await game.value('draw = gradient');
    await game.step(20);
    expect(await game.texts()).toEqual(['Sky']);
  });

  test('channels and music last for their frames, and tell of their end', async () => {
    const beep = readFileSync(join(ROOT, 'test/conformance/games/pygame/beep.wav'));
    const game = await playPygame({ 'main.py': GAME, 'beep.wav': beep, 'tune.wav': beep });
    const framesUntil = async (code: string) => (await game.step(200, code)).stepped;

    await game.value('beep = pygame.mixer.Sound("beep.wav")\nchannel = beep.play()\nchannel.queue(beep)');
    expect(await framesUntil('not channel.get_busy()')).toBe(60);
    await game.value('beep.play(loops=1)\npygame.mixer.pause()');
    await game.step(100);
    await game.value('pygame.mixer.unpause()');
    expect(await framesUntil('not pygame.mixer.get_busy()')).toBe(60);

    await game.value(
      'music = pygame.mixer.music\nmusic.load("tune.wav")\nmusic.set_endevent(pygame.USEREVENT)',
    );
    await game.value('music.play()');
    await game.step(15);
    expect(await game.value('music.get_busy(), music.get_pos()')).toEqual([true, 250]);
    expect(await framesUntil('ended')).toBe(16);
    const { events } = await game.ok('games_events', { channels: ['sound/played'] });
    expect(events.map(({ payload }) => payload.name)).toEqual([
      'beep.wav',
      'beep.wav',
      'beep.wav',
      'tune.wav',
    ]);
  });
});
