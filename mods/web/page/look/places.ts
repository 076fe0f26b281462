// Between the pixels of a frame, a canvas and the picture; and the refs of things.

import type { Point, Rect } from '../../../../src/bridge/play/driver.ts';
import type { Realm } from '../state.ts';

export const picture = { scale: 1 };

const refs = new WeakMap<object, string>();
const things = new Map<string, WeakRef<object>>();
const forgetting = new FinalizationRegistry<string>((ref) => things.delete(ref));
let lastRef = 0;

export function refOf(thing: object): string {
  const ref = refs.get(thing) ?? `r${++lastRef}`;
  if (!refs.has(thing)) {
    refs.set(thing, ref);
    things.set(ref, new WeakRef(thing));
    forgetting.register(thing, ref);
  }
  return ref;
}

export const thingOf = (ref: string | undefined): object | undefined => things.get(ref ?? '')?.deref();

export const realmOf = (node: Node): Realm => node.ownerDocument?.defaultView as Realm;

/** Where an element's content is in its own frame, inside its border and padding. */
function contentOf(element: HTMLElement): Rect {
  const { x, y, width, height } = element.getBoundingClientRect();
  const style = realmOf(element).getComputedStyle(element);
  const [across, down] = [width / (element.offsetWidth || 1), height / (element.offsetHeight || 1)];
  const [left = 0, top = 0, right = 0, bottom = 0] = ['left', 'top', 'right', 'bottom'].map(
    (side) =>
      Number.parseFloat(style.getPropertyValue(`padding-${side}`)) +
      Number.parseFloat(style.getPropertyValue(`border-${side}-width`)),
  );
  return [x + left * across, y + top * down, width - (left + right) * across, height - (top + bottom) * down];
}

export function toPicture(realm: Realm, x: number, y: number): [number, number] {
  const frame = realm.frameElement as HTMLElement | null;
  if (!frame) return [x * picture.scale, y * picture.scale];
  const [left, top, width, height] = contentOf(frame);
  return toPicture(
    realmOf(frame),
    left + (x * width) / realm.innerWidth,
    top + (y * height) / realm.innerHeight,
  );
}

export function rectInPicture(realm: Realm, [x, y, width, height]: Rect): Rect {
  const [[left, top], [right, bottom]] = [toPicture(realm, x, y), toPicture(realm, x + width, y + height)];
  return [left, top, right - left, bottom - top];
}

/** Where a canvas's own pixels are in the picture, however it is scaled or letterboxed. */
export function placeOfCanvas(canvas: HTMLCanvasElement): Rect {
  const realm = realmOf(canvas);
  const [x, y, width, height] = contentOf(canvas);
  const fit = realm.getComputedStyle(canvas).objectFit;
  const [across, down] = [width / canvas.width, height / canvas.height];
  const scale = {
    contain: Math.min(across, down),
    cover: Math.max(across, down),
    none: 1,
    'scale-down': Math.min(1, across, down),
  }[fit];
  if (scale === undefined) return rectInPicture(realm, [x, y, width, height]);
  const [wide, high] = [canvas.width * scale, canvas.height * scale];
  return rectInPicture(realm, [x + (width - wide) / 2, y + (height - high) / 2, wide, high]);
}

/** From a surface of that size to where it is shown. */
export const placed = ([x, y, width, height]: Rect, [wide, high]: [number, number], place: Rect): Rect => [
  place[0] + (x * place[2]) / wide,
  place[1] + (y * place[3]) / high,
  (width * place[2]) / wide,
  (height * place[3]) / high,
];

export const unplaced = ({ x, y }: Point, [wide, high]: [number, number], place: Rect): Point => ({
  x: ((x - place[0]) * wide) / place[2],
  y: ((y - place[1]) * high) / place[3],
});

export function within([x, y, width, height]: Rect, clip: Rect): Rect | undefined {
  const [left, top] = [Math.max(x, clip[0]), Math.max(y, clip[1])];
  const [right, bottom] = [Math.min(x + width, clip[0] + clip[2]), Math.min(y + height, clip[1] + clip[3])];
  return right - left >= 1 && bottom - top >= 1 ? [left, top, right - left, bottom - top] : undefined;
}

export function rounded([x, y, width, height]: Rect): Rect {
  const [left, top] = [Math.round(x), Math.round(y)];
  return [left, top, Math.max(1, Math.round(x + width) - left), Math.max(1, Math.round(y + height) - top)];
}

export function around(points: [number, number][]): Rect {
  const [xs, ys] = [points.map(([x]) => x), points.map(([, y]) => y)];
  const [left, top] = [Math.min(...xs), Math.min(...ys)];
  return [left, top, Math.max(...xs) - left, Math.max(...ys) - top];
}

export const cornersOf = ([x, y, width, height]: Rect): [number, number][] => [
  [x, y],
  [x + width, y],
  [x, y + height],
  [x + width, y + height],
];
