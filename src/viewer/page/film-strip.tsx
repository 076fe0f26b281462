import type { JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { useSize } from '../../pages/browser/size.ts';
import type { Row } from '../api.ts';
import { pictureUrl } from './client.ts';
import type { Shown } from './data.ts';
import { classes, stopwatch } from './format.ts';
import { Icon } from './icons.tsx';

const FRAME_PIXELS = 112;
const PLAY_MS = 500;

interface Props {
  trace: Shown;
  pictured: Row[];
  current: Row | undefined;
  onPick(row: Row): void;
}

/** As many as fit, evenly spread, with the current one in place of its nearest. */
function sample(pictured: Row[], count: number, current: Row | undefined): Row[] {
  if (pictured.length <= count) return pictured;
  const stride = (pictured.length - 1) / (count - 1);
  const frames = Array.from({ length: count }, (_, slot) => pictured[Math.round(slot * stride)] as Row);
  if (current && !frames.includes(current)) frames[Math.round(pictured.indexOf(current) / stride)] = current;
  return frames;
}

export function FilmStrip({ trace, pictured, current, onPick }: Props): JSX.Element {
  const { ref, width } = useSize<HTMLDivElement>();
  const frames = sample(pictured, Math.max(4, Math.floor(width / FRAME_PIXELS)), current);

  const [isPlaying, setPlaying] = useState(false);
  const next = pictured[pictured.indexOf(current as Row) + 1];

  useEffect(() => {
    if (!isPlaying) return;
    const timer = setTimeout(() => (next ? onPick(next) : setPlaying(false)), PLAY_MS);
    return () => clearTimeout(timer);
  }, [isPlaying, next]);

  function toggle(): void {
    if (!isPlaying && !next) onPick(pictured[0] as Row);
    setPlaying(!isPlaying);
  }

  return (
    <div class="film" ref={ref}>
      {pictured.length > 1 && (
        <button
          type="button"
          class="quiet"
          aria-label={isPlaying ? 'Stop the pictures' : 'Play the pictures'}
          onClick={toggle}
        >
          <Icon name={isPlaying ? 'pause' : 'play'} />
        </button>
      )}
      {frames.map((row) => (
        <button
          key={row.id}
          type="button"
          class={classes('frame', row.failed && 'is-failed')}
          aria-current={row === current}
          onClick={() => onPick(row)}
        >
          <img src={pictureUrl(trace.key, row.picture as string)} alt={row.title} />
          <time>{stopwatch(row.at - trace.start)}</time>
        </button>
      ))}
    </div>
  );
}
