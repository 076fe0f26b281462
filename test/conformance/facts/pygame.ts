import { hasPygame, PYTHON } from '../../support/pygame.ts';
import type { Facts } from './facts.ts';

export const pygame: Facts = {
  type: 'pygame',
  isInstalled: hasPygame,
  target: PYTHON,
  source: 'main.py',
  main: 'main.py',
  pacedAs: 'love',
  code: {
    join: '+',
    statements: 'two = 2\nreturn two * 3',
    failing: 'two = 2\nprobe.nothing()',
    not: 'not ',
    or: 'or',
  },
  faster: ['probe.x += 1', 'probe.x += 2'],
  at20: {
    line: '    probe.pointer = place',
    crash: '    assert probe.x <= 20\n',
    quit: '    if probe.x > 20: pygame.event.post(pygame.event.Event(pygame.QUIT))\n',
    chance: '    probe.turned = __import__("os").getpid() if probe.x > 20 else 0\n',
  },
};
