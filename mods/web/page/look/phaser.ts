import type { Rect } from '../../../../src/bridge/play/driver.ts';
import { type Foreign, type Realm, wrap } from '../state.ts';
import { type Shown, type Stage, textOf } from './library.ts';
import { around, cornersOf, within } from './places.ts';

const games = new Set<Foreign>();

/** Under a bundler Phaser is no global, but a game binds its own methods as it boots. */
export function watchForPhaser(realm: Realm): void {
  wrap(realm.Function.prototype, 'bind', (original, self, args) => {
    const [owner] = args;
    const isGame =
      typeof owner === 'object' &&
      owner &&
      Object.hasOwn(owner, 'isBooted') &&
      Object.hasOwn(owner, 'textures');
    if (isGame) games.add(owner);
    return original.apply(self, args);
  });
}

const childrenOf = (node: Foreign): Foreign[] =>
  node.sys ? node.sys.displayList.list : Array.isArray(node.list) ? node.list : [];

function throughCamera(camera: Foreign, rect: Rect, [factorX, factorY]: number[]): Rect | undefined {
  const { x, y, width, height, scrollX, scrollY, zoomX, zoomY, rotation, originX, originY } = camera;
  const [pivotX, pivotY, cos, sin] = [
    width * originX,
    height * originY,
    Math.cos(rotation),
    Math.sin(rotation),
  ];
  const corners = cornersOf(rect).map(([worldX, worldY]): [number, number] => {
    const across = (worldX - scrollX * (factorX ?? 1) - pivotX) * zoomX;
    const down = (worldY - scrollY * (factorY ?? 1) - pivotY) * zoomY;
    return [x + pivotX + across * cos - down * sin, y + pivotY + across * sin + down * cos];
  });
  return within(around(corners), [x, y, width, height]);
}

function roleOf(node: Foreign): Shown['role'] {
  if (node.input?.enabled)
    return node.input.draggable ? 'draggable' : node.type === 'Zone' ? 'area' : 'button';
  if (textOf(node)) return 'text';
  return node.body || ['Sprite', 'Image'].includes(node.type) ? 'actor' : undefined;
}

function shownBy(
  camera: Foreign,
  nodes: Foreign[],
  above: { owner?: Foreign; alpha: number; factors: number[] },
): Shown[] {
  return nodes.flatMap((node) => {
    const alpha = above.alpha * (node.alpha ?? 1);
    if (node.visible === false || alpha <= 0.01 || node.cameraFilter & camera.id) return [];
    const factors = [node.scrollFactorX, node.scrollFactorY].map(
      (factor, index) => (factor ?? 1) * (above.factors[index] ?? 1),
    );
    const role = roleOf(node);
    const isOpaque =
      node.type === 'Rectangle' && node.isFilled && alpha * node.fillAlpha >= 0.98 && !node.rotation;
    const bounds = (role || isOpaque) && node.getBounds?.();
    const rect = bounds && throughCamera(camera, [bounds.x, bounds.y, bounds.width, bounds.height], factors);
    const owner = node.input?.enabled ? node : above.owner;
    const own = rect ? [{ node, rect, role, isOpaque, owner: above.owner }] : [];
    return [...own, ...shownBy(camera, childrenOf(node), { owner, alpha, factors })];
  });
}

function stageOf(game: Foreign): Stage {
  const scenes: Foreign[] = game.scene.scenes.filter(({ sys }: Foreign) => sys.isActive() || sys.isPaused());
  const visible = scenes.filter(({ sys }) => sys.isVisible());
  const camerasOf = ({ sys }: Foreign): Foreign[] =>
    sys.cameras.cameras.filter((camera: Foreign) => camera.visible);
  return {
    canvas: game.canvas,
    size: [game.scale.baseSize.width, game.scale.baseSize.height],
    game,
    scene: visible.map(({ sys }) => sys.settings.key).join(', '),
    roots: scenes,
    childrenOf,
    nameOf: (node) => node.sys?.settings.key ?? (node.name || (textOf(node) ? undefined : node.texture?.key)),
    typeOf: (node) => (node.sys ? 'Scene' : node.type),
    shown: () =>
      visible.flatMap((scene) =>
        camerasOf(scene).flatMap((camera) =>
          shownBy(camera, childrenOf(scene), { alpha: camera.alpha, factors: [] }),
        ),
      ),
    reached: (point) =>
      visible
        .filter(({ sys }) => sys.input?.isActive())
        .flatMap((scene) =>
          camerasOf(scene).flatMap((camera) =>
            game.input.hitTest({ ...point }, scene.sys.input._list, camera, []),
          ),
        ),
  };
}

export const phaserStages = (): Stage[] =>
  [...games].filter((game) => game.isRunning && game.canvas?.isConnected).map(stageOf);
