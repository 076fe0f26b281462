import type { JSX, RefObject } from 'preact';
import { useMemo } from 'preact/hooks';
import type { Row } from '../api.ts';
import { Icon } from './icons.tsx';
import { FILTERS, type Filter, isCall } from './selection.ts';

interface SearchProps {
  input: RefObject<HTMLInputElement | null>;
  query: string;
  onQuery(text: string): void;
  onJump(direction: 1 | -1): void;
}

export function SearchBox({ input, query, onQuery, onJump }: SearchProps): JSX.Element {
  return (
    <label class="search">
      <Icon name="search" />
      <input
        ref={input}
        type="search"
        aria-label="Search"
        placeholder="Search calls, results and logs"
        value={query}
        onInput={({ currentTarget }) => onQuery(currentTarget.value)}
        onKeyDown={({ key, shiftKey }) => key === 'Enter' && onJump(shiftKey ? -1 : 1)}
      />
      <kbd>{query ? 'Enter' : '/'}</kbd>
    </label>
  );
}

interface FilterProps {
  lists: Record<Filter, Row[]>;
  filter: Filter;
  onFilter(filter: Filter): void;
}

export function Filters({ lists, filter, onFilter }: FilterProps): JSX.Element {
  const calls = useMemo(() => lists.Calls.filter(isCall).length, [lists]);
  const compact = new Intl.NumberFormat('en', { notation: 'compact' });

  return (
    <div class="choices filters">
      {FILTERS.map((name) => (
        <button key={name} type="button" aria-pressed={name === filter} onClick={() => onFilter(name)}>
          {name} <span>{compact.format(name === 'Calls' ? calls : lists[name].length)}</span>
        </button>
      ))}
    </div>
  );
}
