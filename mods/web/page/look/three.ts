import type { Rect } from '../../../../src/bridge/play/driver.ts';
import { type Foreign, type Realm, state, wrap } from '../state.ts';
import type { Shown, Stage } from './library.ts';
import { around } from './places.ts';

/** For each renderer: the scenes of the last frame in which it drew, each with its camera. */
const drawn = new Map<Foreign, { frame: number; views: Map<Foreign, Foreign> }>();

/** The hook that three.js tells its developer tools through. */
export function watchForThree(realm: Realm): void {
  const hook = new EventTarget();
  hook.addEventListener('observe', ({ detail: renderer }: Foreign) => {
    if (!renderer.domElement) return;
    wrap(renderer, 'render', (original, self, args) => {
      if (drawn.get(renderer)?.frame !== state.frame)
        drawn.set(renderer, { frame: state.frame, views: new Map() });
      if (args[0].isScene) drawn.get(renderer)?.views.set(args[0], args[1]);
      return original.apply(self, args);
    });
  });
  Object.assign(realm, { __THREE_DEVTOOLS__: hook });
}

/** On a stage of 2 by 2. Nothing if a part of it is behind the camera, as the ground is. */
function projected(node: Foreign, camera: Foreign): Rect | undefined {
  if (!node.geometry.boundingBox) node.geometry.computeBoundingBox();
  const { min, max } = node.geometry.boundingBox;
  const corners = [0, 1, 2, 3, 4, 5, 6, 7].map((bits) =>
    min
      .clone()
      .set((bits & 1 ? max : min).x, (bits & 2 ? max : min).y, (bits & 4 ? max : min).z)
      .applyMatrix4(node.matrixWorld)
      .project(camera),
  );
  return corners.every(({ z }) => Math.abs(z) <= 1)
    ? around(corners.map(({ x, y }) => [1 + x, 1 - y]))
    : undefined;
}

function shownIn(scene: Foreign, camera: Foreign): Shown[] {
  const found: (Shown & { distance: number })[] = [];
  const eye = camera.getWorldPosition(camera.position.clone());
  scene.traverseVisible((node: Foreign) => {
    const rect = (node.isMesh || node.isSprite) && node.layers.test(camera.layers) && projected(node, camera);
    if (rect)
      found.push({
        node,
        rect,
        role: 'actor',
        distance: eye.distanceTo(eye.clone().setFromMatrixPosition(node.matrixWorld)),
      });
  });
  return found.sort((a, b) => b.distance - a.distance);
}

export const threeStages = (): Stage[] =>
  [...drawn]
    .filter(([renderer]) => renderer.domElement.isConnected)
    .map(([renderer, { views }]) => ({
      canvas: renderer.domElement,
      size: [2, 2],
      roots: [...views.keys()],
      childrenOf: (node) => node.children,
      nameOf: (node) => node.name || undefined,
      typeOf: (node) => node.type,
      shown: () => [...views].flatMap(([scene, camera]) => shownIn(scene, camera)),
      // The game casts its own rays.
      reached: () => [],
    }));
