// Notes the texts, images and shapes on each 2D canvas, until something is drawn over them.

import type { Drawn, Rect, Shape } from '../../../../src/bridge/play/driver.ts';
import { type Foreign, fileNameOf, liveRealms, type Realm, state, wrap, wrapProperty } from '../state.ts';
import { keepDrawing } from '../webgl.ts';
import { around, cornersOf, placed, rounded, within } from './places.ts';

const MOST_NOTES = 2000;
/** An image that is drawn more often than this is a set of tiles. */
const MOST_USES = 40;
const MOST_ACTORS = 60;
/** No shape is noted beyond so many notes, so that none crowds out a text. A smaller one is a spark. */
const SHAPES = { mostNotes: 300, leastSide: 12 };

interface Note {
  rect: Rect;
  text?: string;
  image?: string;
  shape?: Shape;
  /** It is a solid rectangle over an earlier note. */
  isCover?: boolean;
  isClipped?: boolean;
}

interface Surface {
  notes: Note[];
  /** The frame in which it was last wiped. */
  wipedAt: number;
  /** The box round its clip, and those that were saved; and round the path, if that is only rectangles. */
  clips: (Rect | undefined)[];
  path?: Rect[];
  /** The last shape that was added to the path. */
  figure?: [Shape['kind'], Rect];
}

const surfaces = new WeakMap<object, Surface>();

function surfaceOf(canvas: object): Surface {
  if (!surfaces.has(canvas)) surfaces.set(canvas, { notes: [], wipedAt: -1, clips: [undefined] });
  return surfaces.get(canvas) as Surface;
}

function transformed(context: CanvasRenderingContext2D, rect: Rect): Rect {
  const { a, b, c, d, e, f } = context.getTransform();
  return around(cornersOf(rect).map(([x, y]) => [a * x + c * y + e, b * x + d * y + f]));
}

/** A style is read back as #rrggbb if it is solid, and as rgba() if not. */
const alphaOf = (context: CanvasRenderingContext2D, style: unknown): number =>
  context.globalAlpha *
  (typeof style === 'string' ? Number(/^rgba.*, ([\d.]+)\)$/.exec(style)?.[1] ?? 1) : 1);

function add(surface: Surface, note: Note): void {
  const clip = surface.clips.at(-1);
  const rect = clip ? within(note.rect, clip) : note.rect;
  // A game that never wipes its canvas draws a new score over the old one.
  if (note.text)
    surface.notes = surface.notes.filter(
      (old) => old.text !== note.text || String(old.rect) !== String(rect),
    );
  if (surface.notes.length >= MOST_NOTES) surface.notes.splice(0, MOST_NOTES / 2);
  if (rect || note.text) surface.notes.push({ ...note, rect: rect ?? note.rect, isClipped: !rect });
}

/** Small things on a canvas that is wiped in each frame matter only if that frame is seen. */
const isPassing = (canvas: HTMLCanvasElement, width: number, height: number): boolean =>
  surfaceOf(canvas).wipedAt === state.frame &&
  Math.abs(width * height) < (canvas.width * canvas.height) / 4 &&
  !state.isSeen();

function erase(context: CanvasRenderingContext2D, area: Rect, isCover: boolean): void {
  const { canvas } = context;
  const surface = surfaceOf(canvas);
  const rect = within(
    transformed(context, area),
    surface.clips.at(-1) ?? [0, 0, canvas.width, canvas.height],
  );
  if (!rect) return;
  if (rect[2] * rect[3] >= 0.95 * canvas.width * canvas.height) {
    Object.assign(surface, { notes: [], wipedAt: state.frame });
    return;
  }

  const shareOf = (note: Note): number => {
    const [, , width = 0, height = 0] = within(note.rect, rect) ?? [];
    return (width * height) / (note.rect[2] * note.rect[3]);
  };
  // What this frame has drawn is kept under its cover, so that a click on it can say what hides it.
  if (isCover && surface.wipedAt === state.frame) {
    if (surface.notes.some((note) => !note.isCover && shareOf(note) > 0)) add(surface, { rect, isCover });
  } else surface.notes = surface.notes.filter((note) => shareOf(note) < 0.6);
}

function noteText(
  context: CanvasRenderingContext2D,
  style: unknown,
  [given, x, y, widest = Infinity]: Foreign[],
): void {
  const text = String(given);
  if (alphaOf(context, style) <= 0.01) return;
  const {
    width: natural,
    fontBoundingBoxAscent: ascent,
    fontBoundingBoxDescent: descent,
  } = context.measureText(text);
  const width = Math.min(natural, widest);
  const left = x - width * ({ center: 0.5, right: 1, end: 1 }[context.textAlign as string] ?? 0);
  add(surfaceOf(context.canvas), {
    text,
    rect: transformed(context, [left, y - ascent, width, ascent + descent]),
  });
}

function noteImage(context: CanvasRenderingContext2D, [image, ...numbers]: Foreign[]): void {
  const whole = [0, 0, image.width, image.height];
  const from = (numbers.length === 8 ? numbers.slice(0, 4) : whole) as Rect;
  const to = (numbers.length === 2 ? [...numbers, image.width, image.height] : numbers.slice(-4)) as Rect;
  const inner = surfaces.get(image)?.notes ?? [];
  if (!image.src) keepDrawing(image);
  if (context.globalAlpha <= 0.01 || (inner.length === 0 && isPassing(context.canvas, to[2], to[3]))) return;

  const { width, height } = context.canvas;
  const [surface, rect] = [surfaceOf(context.canvas), transformed(context, to)];
  const share = (rect[2] * rect[3]) / (width * height);
  // A backdrop, unless it is a layer over what this frame has drawn.
  if (share >= 0.95 && context.globalAlpha === 1 && surface.wipedAt !== state.frame)
    erase(context, to, false);
  const name = fileNameOf(image.src ?? '').replace(/\.\w+$/, '');
  if (name && share <= 0.25) add(surface, { image: name, rect });
  for (const note of image === context.canvas ? [] : inner) {
    const part = within(note.rect, from);
    const moved =
      part && placed([part[0] - from[0], part[1] - from[1], part[2], part[3]], [from[2], from[3]], to);
    if (moved) add(surface, { ...note, rect: transformed(context, moved) });
  }
}

function noteShape(context: CanvasRenderingContext2D, outline: boolean, figure: Surface['figure']): void {
  if (!figure) return;
  const [kind, area] = figure;
  const surface = surfaceOf(context.canvas);
  if (surface.notes.length >= SHAPES.mostNotes || Math.min(area[2], area[3]) < SHAPES.leastSide) return;
  if (isPassing(context.canvas, area[2], area[3])) return;
  const color = outline ? context.strokeStyle : context.fillStyle;
  const rect = transformed(context, area);
  const isSolid = typeof color === 'string' && color.startsWith('#') && context.globalAlpha > 0.01;
  if (isSolid) add(surface, { rect, shape: { kind, color, ...(outline && { outline }) } });
}

const ellipseOf = (x: number, y: number, across: number, down: number): Surface['figure'] => [
  'ellipse',
  [x - across, y - down, 2 * across, 2 * down],
];

export function installCanvas(realm: Realm): void {
  const watchers: Record<
    string,
    (context: CanvasRenderingContext2D, args: Foreign[], surface: Surface) => unknown
  > = {
    fillText: (context, args) => noteText(context, context.fillStyle, args),
    strokeText: (context, args) => noteText(context, context.strokeStyle, args),
    drawImage: noteImage,
    clearRect: (context, args) => erase(context, args as Rect, false),
    fillRect(context, args) {
      if (isPassing(context.canvas, args[2], args[3])) return;
      const alpha = alphaOf(context, context.fillStyle);
      // A veil that is the first thing in a frame fades out the earlier ones.
      const isFading =
        alpha > 0.02 && surfaceOf(context.canvas).wipedAt !== state.frame && args[2] >= context.canvas.width;
      if (alpha >= 0.98 || (isFading && alpha < 0.4)) erase(context, args as Rect, true);
      noteShape(context, false, ['rectangle', args as Rect]);
    },
    strokeRect: (context, args) => noteShape(context, true, ['rectangle', args as Rect]),
    beginPath: (_context, _args, surface) => Object.assign(surface, { path: [], figure: undefined }),
    rect(context, args, surface) {
      surface.figure = ['rectangle', args as Rect];
      if (surface.path && surface.path.length < 2) surface.path.push(transformed(context, args as Rect));
    },
    roundRect: (_context, args, surface) =>
      Object.assign(surface, { figure: ['rectangle', args.slice(0, 4)] }),
    arc: (_context, [x, y, radius], surface) =>
      Object.assign(surface, { figure: ellipseOf(x, y, radius, radius) }),
    ellipse: (_context, [x, y, across, down], surface) =>
      Object.assign(surface, { figure: ellipseOf(x, y, across, down) }),
    // With a Path2D, it is not the context's own path that is drawn.
    fill: (context, [path], { figure }) => typeof path === 'object' || noteShape(context, false, figure),
    stroke: (context, [path], { figure }) => path || noteShape(context, true, figure),
    clip(_context, args, { clips, path }) {
      const [rect, outer] = [args.length === 0 && path?.length === 1 ? path[0] : undefined, clips.at(-1)];
      if (rect) clips.splice(-1, 1, outer ? (within(rect, outer) ?? [0, 0, 0, 0]) : rect);
    },
    save: (_context, _args, { clips }) => clips.length < 100 && clips.push(clips.at(-1)),
    restore: (_context, _args, { clips }) => clips.length > 1 && clips.pop(),
    reset: (context) => surfaces.delete(context.canvas),
  };
  for (const { prototype } of [realm.CanvasRenderingContext2D, realm.OffscreenCanvasRenderingContext2D])
    for (const [name, watcher] of Object.entries(watchers))
      wrap(prototype, name, (original, context, args) => {
        original.apply(context, args);
        watcher(context, args, surfaceOf(context.canvas));
      });
  for (const side of ['width', 'height'])
    wrapProperty(realm.HTMLCanvasElement.prototype, side, {
      set: (canvas) => void surfaces.set(canvas, { notes: [], wipedAt: state.frame, clips: [undefined] }),
    });
}

export function drawnOn(canvas: HTMLCanvasElement, place: Rect, clip: Rect, withShapes: boolean): Drawn[] {
  const notes = surfaces.get(canvas)?.notes ?? [];
  const uses = new Map<unknown, number>();
  for (const { image } of notes) uses.set(image, (uses.get(image) ?? 0) + 1);
  const actors = new Set(
    notes.filter(({ image }) => image && (uses.get(image) ?? 0) <= MOST_USES).slice(-MOST_ACTORS),
  );

  return notes.flatMap((note): Drawn[] => {
    const { text, image, shape, isCover, isClipped } = note;
    const shown = isClipped
      ? undefined
      : within(placed(note.rect, [canvas.width, canvas.height], place), clip);
    if (!shown) return text ? [{ role: 'text', text, clipped: true }] : [];
    const rect = rounded(shown);
    if (text !== undefined) return [{ role: 'text', text, rect }];
    if (shape) return withShapes ? [{ rect, shape }] : [];
    return isCover
      ? [{ rect, opaque: true }]
      : actors.has(note)
        ? [{ role: 'actor', name: image, rect }]
        : [];
  });
}

export const textsOnCanvases = (): string[] =>
  liveRealms()
    .flatMap(({ document }) => [...document.querySelectorAll('canvas')])
    .flatMap((canvas) => surfaces.get(canvas)?.notes.flatMap(({ text }) => text ?? []) ?? []);
