import type { JSX } from 'preact';
import type { Shown } from './data.ts';
import { counted, dateAndTime, duration } from './format.ts';
import { Icon, Logo } from './icons.tsx';
import type { Go } from './place.ts';

interface Props {
  trace: Shown;
  failures: number;
  onFailure(): void;
  go: Go;
}

function switchTheme(): void {
  const { dataset } = document.documentElement;
  const isDark = dataset.theme
    ? dataset.theme === 'dark'
    : matchMedia('(prefers-color-scheme: dark)').matches;
  dataset.theme = isDark ? 'light' : 'dark';
}

export function Header({ trace, failures, onFailure, go }: Props): JSX.Element {
  const { header, rows, traces } = trace;
  const last = rows.at(-1);
  // Choosing the newest goes on to follow whichever is newest.
  const open = (key: string | undefined): void => go({ trace: key, row: undefined });
  const hasNewer = (traces[0]?.at ?? 0) > Math.max(header.at, performance.timeOrigin) && !trace.isOver;

  return (
    <header class="top">
      <Logo />
      <h1>{header.test ?? header.gameId}</h1>
      {trace.isOver && <span class="pill is-log">Ended</span>}
      {trace.isLive && !trace.isOver && <span class="pill is-live">Live</span>}
      {failures > 0 ? (
        <button type="button" class="pill is-failed" title="Go to the next failure (F)" onClick={onFailure}>
          {counted(failures, 'failure')}
        </button>
      ) : (
        <span class="pill">No failures</span>
      )}
      <span class="facts">
        {header.test && `${header.gameId} · `}
        {dateAndTime(header.at)} · {duration(last ? Math.max(0, last.at + (last.ms ?? 0) - trace.start) : 0)}
      </span>
      {hasNewer && (
        <button
          type="button"
          class="pill is-note"
          title="Follow the newest launch (L)"
          onClick={() => open(undefined)}
        >
          Newer launch
        </button>
      )}
      {traces.length > 1 && (
        <select
          aria-label="Trace"
          value={trace.key}
          onChange={({ currentTarget }) =>
            open(currentTarget.selectedIndex === 0 ? undefined : currentTarget.value)
          }
        >
          {traces.map(({ key, label, at, failed }) => (
            <option key={key} value={key}>
              {(key === trace.key ? failures > 0 : failed) && '✗ '}
              {label} · {dateAndTime(at)}
            </option>
          ))}
        </select>
      )}
      <button type="button" class="quiet" aria-label="Switch between light and dark" onClick={switchTheme}>
        <Icon name="theme" />
      </button>
    </header>
  );
}
