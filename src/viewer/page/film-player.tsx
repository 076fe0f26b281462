import type { JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { Icon } from './icons.tsx';
import { Picture } from './picture.tsx';

/** Between the pictures of a sheet, as bridge/play/pictures/film.ts lays them out. */
const GAP = 4;
const GAME_FRAME_MS = 1000 / 60;
const SHOWN_MS = { least: 120, most: 1000 };

interface Props {
  url: string;
  /** The game's frame of each picture on the sheet. */
  frames: number[];
  children: JSX.Element;
}

/** Plays the sheet of a call's `film`, at the game's speed where that is not too fast to follow. */
export function FilmPlayer({ url, frames, children }: Props): JSX.Element {
  const [index, setIndex] = useState(0);
  const [isPlaying, setPlaying] = useState(!matchMedia('(prefers-reduced-motion: reduce)').matches);
  const [isSheet, setSheet] = useState(false);

  useEffect(() => {
    if (!isPlaying || isSheet) return;
    const gameMs =
      ((frames[index + 1] ?? Number.POSITIVE_INFINITY) - (frames[index] as number)) * GAME_FRAME_MS;
    const ms = Math.min(SHOWN_MS.most, Math.max(SHOWN_MS.least, gameMs));
    const timer = setTimeout(() => setIndex((index + 1) % frames.length), ms);
    return () => clearTimeout(timer);
  }, [index, isPlaying, isSheet]);

  const columns = Math.ceil(Math.sqrt(frames.length));
  const rows = Math.ceil(frames.length / columns);
  function cell(width: number, height: number): number[] {
    const [across, down] = [(width + GAP) / columns, (height + GAP) / rows];
    return [(index % columns) * across, Math.floor(index / columns) * down, across - GAP, down - GAP];
  }

  return (
    <figure class="stage">
      <Picture url={url} crop={isSheet ? undefined : cell} />
      {children}
      <figcaption class="choices">
        <button
          type="button"
          aria-label={isPlaying ? 'Pause' : 'Play'}
          disabled={isSheet}
          onClick={() => setPlaying(!isPlaying)}
        >
          <Icon name={isPlaying ? 'pause' : 'play'} />
        </button>
        <input
          type="range"
          aria-label="Picture of the film"
          max={frames.length - 1}
          value={index}
          disabled={isSheet}
          onInput={({ currentTarget }) => {
            setPlaying(false);
            setIndex(currentTarget.valueAsNumber);
          }}
        />
        <output>frame {frames[index]}</output>
        <button type="button" aria-pressed={isSheet} onClick={() => setSheet(!isSheet)}>
          All {frames.length}
        </button>
      </figcaption>
    </figure>
  );
}
