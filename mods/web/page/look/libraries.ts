// The display lists of Phaser, PixiJS and three.js, as things to look at.

import type { Drawn, Point, Rect } from '../../../../src/bridge/play/driver.ts';
import type { Foreign, Realm } from '../state.ts';
import { type Shown, type Stage, textOf } from './library.ts';
import { phaserStages, watchForPhaser } from './phaser.ts';
import { pixiStages, watchForPixi } from './pixi.ts';
import { placed, placeOfCanvas, refOf, rounded, unplaced, within } from './places.ts';
import { threeStages, watchForThree } from './three.ts';

const MOST_IN_A_PRINT = 300;

export function watchForLibraries(realm: Realm): void {
  for (const watch of [watchForPhaser, watchForPixi, watchForThree]) watch(realm);
}

export const stages = (): Stage[] => [...phaserStages(), ...pixiStages(), ...threeStages()];

export const mainGame = (): Foreign => stages().find(({ game }) => game)?.game;

export const stageOn = (canvas: Element): Stage | undefined =>
  stages().find((stage) => stage.canvas === canvas);

function drawnOf(stage: Stage, { node, role, owner, isOpaque }: Omit<Shown, 'rect'>, rect?: Rect): Drawn {
  const text = textOf(node);
  const name = stage.nameOf(node) ?? (text ? undefined : stage.typeOf(node));
  return {
    ref: refOf(node),
    role,
    text,
    name,
    rect,
    opaque: isOpaque || undefined,
    owner: owner && refOf(owner),
  };
}

export function itemsOf(stage: Stage, place: Rect, clip: Rect): Drawn[] {
  const isBackdrop = ({ role, rect }: Shown): boolean =>
    role === 'actor' && rect[2] * rect[3] > (stage.size[0] * stage.size[1]) / 2;
  // Several cameras may show one node.
  const shown = new Map(stage.shown().map((one) => [one.node, one]));
  return [...shown.values()].flatMap((one) => {
    const rect = !isBackdrop(one) && within(placed(one.rect, stage.size, place), clip);
    return rect ? drawnOf(stage, one, rounded(rect)) : [];
  });
}

/** The topmost only, since that one takes the press. */
export function reachedOn(stage: Stage, point: Point): Drawn[] {
  const nodes = stage.reached(unplaced(point, stage.size, placeOfCanvas(stage.canvas)));
  const top =
    nodes.length > 1
      ? (stage.shown().findLast(({ node }) => nodes.includes(node))?.node ?? nodes[0])
      : nodes[0];
  return top ? [drawnOf(stage, { node: top, role: 'area' })] : [];
}

function nodesOf(stage: Stage): Foreign[] {
  const nodes = [...stage.roots];
  for (const node of nodes)
    if (nodes.length < MOST_IN_A_PRINT) nodes.push(...stage.childrenOf(node).slice(0, MOST_IN_A_PRINT));
  return nodes;
}

export const placesOfActors = (): unknown[] =>
  stages()
    .flatMap(nodesOf)
    .flatMap((node) => {
      const { x, y, z } = node.position ?? node;
      return [x, y, z, textOf(node)];
    });

/** Nodes of one name are numbered. */
export function namedPlaces(): Record<string, number[]> {
  const places: Record<string, number[]> = {};
  const counts = new Map<string, number>();
  for (const stage of stages())
    for (const node of nodesOf(stage)) {
      const name = stage.nameOf(node) ?? stage.typeOf(node);
      const { x, y, z } = node.position ?? node;
      counts.set(name, (counts.get(name) ?? 0) + 1);
      if (Number.isFinite(x + y)) places[`${name} ${counts.get(name)}`] = z ? [x, y, z] : [x, y];
    }
  return places;
}
