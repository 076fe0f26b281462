import { useEffect, useState } from 'preact/hooks';
import { FILTERS, type Filter } from './selection.ts';

/** Safari refuses an address that changes more often. */
const ADDRESS_MS = 120;

/** Where the reader is. With no trace, the page follows the newest; with no row, what matters most in it. */
export interface Place {
  trace?: string;
  row?: number;
  show?: Filter;
  search?: string;
}

export type Go = (change: Place) => void;

function fromAddress(): Place {
  const {
    trace,
    row = '',
    show = '',
    search,
  } = Object.fromEntries(new URLSearchParams(location.hash.slice(1)));
  return {
    trace,
    row: /^-?\d+$/.test(row) ? Number(row) : undefined,
    show: FILTERS.find((name) => name === show),
    search,
  };
}

function toAddress(place: Place): void {
  const pairs = Object.entries(place).filter(([, value]) => value !== undefined && value !== '');
  const url = new URL(location.href);
  url.hash = String(new URLSearchParams(pairs));
  history.replaceState(null, '', url);
}

/** The address holds it, so it outlasts a reload. */
export function usePlace(): [Place, Go] {
  const [place, setPlace] = useState(fromAddress);

  useEffect(() => {
    const timer = setTimeout(() => toAddress(place), ADDRESS_MS);
    return () => clearTimeout(timer);
  }, [place]);
  useEffect(() => addEventListener('hashchange', () => setPlace(fromAddress())), []);
  return [place, (change) => setPlace((before) => ({ ...before, ...change }))];
}
