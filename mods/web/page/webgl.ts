// Drawing is nearly all that a frame costs. In a frame that nobody sees, draws to the screen are dropped.
// Those into a texture are state, and stay.

import { type Foreign, type Realm, state, wrap } from './state.ts';

const DRAWS = [
  ...['clear', 'drawArrays', 'drawElements', 'drawRangeElements', 'blitFramebuffer'],
  ...['drawArraysInstanced', 'drawElementsInstanced'],
];
const READ_FRAMEBUFFER = 0x8ca8;

interface Target {
  isTexture: boolean;
  isReadingTexture: boolean;
  /** The game builds on what the screen holds, or reads it back. */
  isKept: boolean;
}

const targets = new WeakMap<object, Target>();
export const screen = { hasDropped: false };

function targetOf(context: Foreign): Target {
  const known = targets.get(context.canvas);
  if (known) return known;
  const isKept = context.getContextAttributes()?.preserveDrawingBuffer || !context.canvas.isConnected;
  const target = { isTexture: false, isReadingTexture: false, isKept };
  // A canvas may be put on the page only later.
  if (context.canvas.isConnected) targets.set(context.canvas, target);
  return target;
}

export function keepDrawing(canvas: object): void {
  const target = targets.get(canvas);
  if (target) target.isKept = true;
}

export function installWebGl(realm: Realm): void {
  for (const { prototype } of [realm.WebGLRenderingContext, realm.WebGL2RenderingContext]) {
    wrap(prototype, 'bindFramebuffer', (original, context, args) => {
      const target = targetOf(context);
      if (args[0] !== READ_FRAMEBUFFER) target.isTexture = Boolean(args[1]);
      target.isReadingTexture = Boolean(args[1]);
      return original.apply(context, args);
    });
    for (const name of ['readPixels', 'copyTexImage2D', 'copyTexSubImage2D'])
      wrap(prototype, name, (original, context, args) => {
        if (!targetOf(context).isReadingTexture) keepDrawing(context.canvas);
        return original.apply(context, args);
      });
    for (const name of DRAWS)
      wrap(prototype, name, (original, context, args) => {
        const { isTexture, isKept } = targetOf(context);
        if (isTexture || isKept || state.isSeen()) original.apply(context, args);
        else screen.hasDropped = true;
      });
  }
  for (const name of ['toDataURL', 'toBlob'])
    wrap(realm.HTMLCanvasElement.prototype, name, (original, canvas, args) => {
      keepDrawing(canvas);
      return original.apply(canvas, args);
    });
}
