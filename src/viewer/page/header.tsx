import type { JSX } from 'preact';
import type { Row } from '../api.ts';
import type { Shown } from './data.ts';
import { counted, dateAndTime, duration } from './format.ts';
import { Icon, Logo } from './icons.tsx';

interface Props {
  trace: Shown;
  failures: Row[];
  onFailure(): void;
  onTrace(key: string): void;
}

function switchTheme(): void {
  const { dataset } = document.documentElement;
  const isDark = dataset.theme
    ? dataset.theme === 'dark'
    : matchMedia('(prefers-color-scheme: dark)').matches;
  dataset.theme = isDark ? 'light' : 'dark';
}

export function Header({ trace, failures, onFailure, onTrace }: Props): JSX.Element {
  const { header, rows, traces } = trace;
  const last = rows.at(-1);

  return (
    <header class="top">
      <Logo />
      <h1>{header.gameId}</h1>
      {trace.isLive && <span class="pill is-live">Live</span>}
      {failures.length > 0 ? (
        <button type="button" class="pill is-failed" title="Go to the next failure (F)" onClick={onFailure}>
          {counted(failures.length, 'failure')}
        </button>
      ) : (
        <span class="pill">No failures</span>
      )}
      <span class="facts">
        {dateAndTime(header.at)} · {duration(last ? Math.max(0, last.at + (last.ms ?? 0) - trace.start) : 0)}
      </span>
      {traces.length > 1 && (
        <select
          aria-label="Trace"
          value={trace.key}
          onChange={({ currentTarget }) =>
            onTrace(currentTarget.selectedIndex === 0 ? '' : currentTarget.value)
          }
        >
          {traces.map(({ key, label, at }) => (
            <option key={key} value={key}>
              {label} · {new Date(at).toLocaleTimeString()}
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
