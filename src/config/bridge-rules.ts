import type { Breaches } from './breach.ts';
import { bridgeTypeOf, isLaunchedByGabs, takesKey, typesTaking } from './bridge-types.ts';
import { type Game, isUrlMode } from './schema.ts';

export function* bridgeBreaches(game: Game): Breaches {
  const { bridge, launchMode, window } = game;
  const type = bridgeTypeOf(game);
  const isAttach = !isLaunchedByGabs({ launchMode });

  for (const key of Object.keys(bridge ?? {})) {
    if (key === 'type' || takesKey(type, key)) continue;
    const types = typesTaking(key).join('" or "');
    yield { path: ['bridge', key], message: `${key} needs "type": "${types}". Set that, or remove it.` };
  }
  if (isAttach && window) {
    yield {
      path: ['window'],
      message:
        'In Attach mode GABS knows no process, so it cannot tell which window is the game. Remove window, or launch the game through GABS.',
    };
  }
  if ((isAttach && type === 'none') || (takesKey(type, 'project') && (isAttach || isUrlMode(launchMode)))) {
    yield {
      path: ['launchMode'],
      message: `"type": "${type}" needs GABS to launch the program itself. Use DirectPath.`,
    };
  } else if ((type === 'mud' || isAttach) && !bridge?.port) {
    yield { path: ['bridge'], message: 'Add bridge.port, the port that the game listens on.' };
  }
  if (
    bridge?.url !== undefined &&
    (bridge.serve || !/^https?:\/\/\S+$/i.test(bridge.url) || !URL.canParse(bridge.url))
  ) {
    const message = bridge.serve
      ? 'Give serve or url, and not both.'
      : 'url begins with http:// or https://.';
    yield { path: ['bridge', 'url'], message };
  }
  if (bridge?.serve && !bridge.serve.includes('${port}')) {
    yield { path: ['bridge', 'serve'], message: 'Put ${port} where the dev server takes its port.' };
  }
  if (takesKey(type, 'project') && !bridge?.project && !bridge?.url) {
    yield { path: ['bridge'], message: 'Add bridge.project, the path of the project.' };
  }
  if (type === 'mud' && Boolean(bridge?.user) !== Boolean(bridge?.passwordEnv)) {
    yield { path: ['bridge'], message: 'Give both user and passwordEnv, or neither.' };
  }
}
