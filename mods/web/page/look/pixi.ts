import type { Foreign, Realm } from '../state.ts';
import { fileNameOf } from '../state.ts';
import { type Shown, type Stage, textOf } from './library.ts';

const applications = new Set<Foreign>();

/** The hook that PixiJS 8 calls for its developer tools. */
export function watchForPixi(realm: Realm): void {
  Object.assign(realm, {
    __PIXI_APP_INIT__: (application: Foreign): void => void applications.add(application),
  });
}

const takesPress = (node: Foreign): boolean => node.eventMode === 'static' || node.eventMode === 'dynamic';

function shownUnder(parent: Foreign, owner: Foreign): Shown[] {
  const children: Foreign[] = parent.sortableChildren
    ? parent.children.toSorted((a: Foreign, b: Foreign) => a.zIndex - b.zIndex)
    : parent.children;
  return children.flatMap((node) => {
    if (!node.visible || !node.renderable || node.alpha <= 0.01) return [];
    const isSprite =
      node.renderPipeId === 'sprite' ||
      (node.label && node.renderPipeId === 'graphics' && node.label !== 'Graphics');
    const role = takesPress(node) ? 'button' : textOf(node) ? 'text' : isSprite ? 'actor' : undefined;
    const bounds = role && node.getBounds();
    const own: Shown[] = bounds
      ? [{ node, role, owner, rect: [bounds.x, bounds.y, bounds.width, bounds.height] }]
      : [];
    return [...own, ...shownUnder(node, role === 'button' ? node : owner)];
  });
}

function stageOf(application: Foreign): Stage {
  const { stage, renderer, canvas, screen } = application;
  return {
    canvas,
    size: [screen.width, screen.height],
    game: application,
    roots: [stage],
    childrenOf: (node) => node.children ?? [],
    nameOf(node) {
      const isOwnLabel = node.label && !['Sprite', 'Graphics'].includes(node.label);
      return isOwnLabel
        ? node.label
        : node === stage
          ? 'stage'
          : fileNameOf(node.texture?.label ?? '').replace(/\.\w+$/, '') || undefined;
    },
    typeOf: ({ renderPipeId = 'container' }) => renderPipeId[0].toUpperCase() + renderPipeId.slice(1),
    shown: () => shownUnder(stage, undefined),
    reached({ x, y }) {
      const boundary = renderer.events?.rootBoundary;
      if (boundary) boundary.rootTarget = stage;
      const target = boundary?.hitTest(x, y);
      return target && target !== stage ? [target] : [];
    },
  };
}

export const pixiStages = (): Stage[] =>
  [...applications].filter(({ renderer }) => renderer?.canvas.isConnected).map(stageOf);
