import type { RefObject } from 'preact';
import { useLayoutEffect, useState } from 'preact/hooks';
import type { Box } from './changes.ts';
import { useSize } from './size.ts';

/** Pixels of the screen for each of the picture's. Only a whole number shows them all alike. */
const LEVELS = [1, 2, 3, 4, 6, 8, 12, 16, 24, 32];
/** The share of the window's height that the stylesheet gives the box at most. */
const TALLEST = 0.8;
/** Of the picture, around a change that is being looked at. */
const MARGIN = 24;

export interface Zoom {
  /** For the box that scrolls. */
  ref: RefObject<HTMLDivElement | null>;
  /** CSS pixels for each of the picture's. */
  scale: number;
  label: string;
  smaller: (() => void) | undefined;
  larger: (() => void) | undefined;
  /** Enlarges that part of the picture, and scrolls to it. */
  show(part: Box): void;
}

/** It begins as large as fits at whole pixels. If even one for one does not fit, it begins scrolled to `first`. */
export function useZoom(picture: Box, first: Box = picture): Zoom {
  const { ref, width } = useSize<HTMLDivElement>();
  const [chosen, setChosen] = useState<{ level: number; centre: Box }>();

  const fitOf = (part: Box, margin = 0): number =>
    devicePixelRatio *
    Math.min(width / (part.width + 2 * margin), (innerHeight * TALLEST) / (part.height + 2 * margin));
  const wholeOf = (fit: number): number => LEVELS.findLast((level) => level <= fit) ?? 1;
  const fit = fitOf(picture);
  const levels = fit < 1 ? [fit, ...LEVELS] : LEVELS;
  const { level, centre } = chosen ?? { level: wholeOf(fit), centre: first };
  const scale = level / devicePixelRatio;

  useLayoutEffect(() => {
    const box = ref.current as HTMLDivElement;
    box.scrollLeft = (centre.x + centre.width / 2) * scale - box.clientWidth / 2;
    box.scrollTop = (centre.y + centre.height / 2) * scale - box.clientHeight / 2;
  }, [scale, centre, width]);

  function inView(): Box {
    const { scrollLeft, scrollTop, clientWidth, clientHeight } = ref.current as HTMLDivElement;
    const seen = { x: scrollLeft, y: scrollTop, width: clientWidth, height: clientHeight };
    const [x, y] = [seen.x / scale, seen.y / scale];
    const view = { x, y, width: seen.width / scale, height: seen.height / scale };
    // What was being looked at stays in the middle, unless the reader has scrolled away from it.
    const [dx, dy] = [centre.x + centre.width / 2 - x, centre.y + centre.height / 2 - y];
    return dx >= 0 && dx <= view.width && dy >= 0 && dy <= view.height ? centre : view;
  }
  const goTo = (next: number | undefined): (() => void) | undefined =>
    next === undefined ? undefined : () => setChosen({ level: next, centre: inView() });

  return {
    ref,
    scale,
    label: level < 1 ? 'Fit' : `${level}×`,
    smaller: goTo(levels.findLast((one) => one < level)),
    larger: goTo(levels.find((one) => one > level)),
    show: (part) => setChosen({ level: Math.max(2, wholeOf(fitOf(part, MARGIN))), centre: { ...part } }),
  };
}
