// What would take the page away from the game, or change it in mid-play.

import { emit, type Foreign, type Realm, real, state, wrap } from './state.ts';

function watchNavigation(realm: Realm): void {
  (realm as Foreign).navigation?.addEventListener('navigate', (event: Foreign) => {
    const { url, sameDocument } = event.destination;
    if (sameDocument) return;
    if (event.downloadRequest === null && new URL(url).origin === realm.location.origin) {
      state.isLeaving ||= realm === window;
      return;
    }
    event.preventDefault();
    real.log(
      `GABS: the game would have ${event.downloadRequest === null ? 'opened' : 'downloaded'} ${url.slice(0, 500)}`,
    );
  });
}

/** Vite would reload the page at each edit. Its compile errors come the same way. */
function muteHotReload(realm: Realm): void {
  realm.WebSocket = new Proxy(realm.WebSocket, {
    construct(RealSocket, args, made) {
      const socket: WebSocket = Reflect.construct(RealSocket, args, made);
      if (args[1] !== 'vite-hmr') return socket;
      socket.addEventListener('close', (event) => event.stopImmediatePropagation());
      socket.addEventListener('message', (event) => {
        const { type, err } = JSON.parse(event.data);
        if (type !== 'connected') event.stopImmediatePropagation();
        if (type === 'error')
          emit('compile', { text: err.message, file: err.loc?.file ?? err.id, line: err.loc?.line });
      });
      return socket;
    },
  });
}

export function installOutside(realm: Realm): void {
  watchNavigation(realm);
  wrap(realm, 'open', (original, self, args) => {
    if (['_self', '_top', '_parent'].includes(args[1])) return original.apply(self, args);
    real.log(`GABS: the game would have opened ${String(args[0]).slice(0, 500)}`);
    return null;
  });
  muteHotReload(realm);
}
