import type { JSX } from 'preact';
import { Comparison } from '../../pages/browser/comparison.tsx';
import type { Row, Whole } from '../api.ts';
import { pictureUrl } from './client.ts';
import { FilmPlayer } from './film-player.tsx';
import { duration, memberOf } from './format.ts';
import { Keys } from './inputs.tsx';
import { Picture } from './picture.tsx';

export const isSnapshot = (record: Whole | undefined): boolean =>
  record?.type === 'note' && Array.isArray(record.captions) && record.captions.includes('actual');

function filmFramesOf(record: Whole | undefined): number[] | undefined {
  const frames = memberOf(memberOf(memberOf(record, 'result'), 'film'), 'frames');
  return Array.isArray(frames) && frames.length > 0 && frames.every(Number.isFinite) ? frames : undefined;
}

interface Props {
  trace: string;
  row: Row;
  record: Whole | undefined;
  pictureRow: Row | undefined;
}

/** What the game showed at a row: a comparison, a film, or the nearest picture. */
export function Seen({ trace, row, record, pictureRow }: Props): JSX.Element {
  const urls = (record?.pictures ?? []).map((name) => pictureUrl(trace, name));
  if (record?.type === 'note' && isSnapshot(record)) {
    const pictures = Object.fromEntries(urls.map((url, index) => [record.captions?.[index], url]));
    return <Comparison key={row.id} pictures={pictures} />;
  }

  const inputs = record?.inputs ?? [];
  const keys = <Keys inputs={inputs} />;
  const frames = filmFramesOf(record);
  if (frames && urls[0])
    return (
      <FilmPlayer key={row.id} url={urls[0]} frames={frames}>
        {keys}
      </FilmPlayer>
    );
  if (!pictureRow) return keys;

  const apart = pictureRow.at - row.at;
  const own = inputs.some(({ isHeld }) => !isHeld) ? 'just after this input' : 'at this call';
  return (
    <figure class="stage">
      <Picture
        url={pictureUrl(trace, pictureRow.picture as string)}
        inputs={pictureRow.isPartial ? [] : inputs}
      />
      {keys}
      <figcaption>
        The game{' '}
        {pictureRow === row ? own : `${duration(Math.abs(apart))} ${apart < 0 ? 'earlier' : 'later'}`}
      </figcaption>
    </figure>
  );
}
