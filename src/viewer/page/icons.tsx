import type { JSX } from 'preact';

const PATHS = {
  call: 'M3.5 8.5l3 3 6-7',
  failed: 'M4.5 4.5l7 7m0-7l-7 7',
  event: 'M9 2L4 9h4l-1 5 5-7H8z',
  log: 'M3 4.5h10M3 8h10M3 11.5h6',
  error: 'M8 2.5l6 10.5H2zM8 7v2.5M8 11.3v.01',
  status: 'M8 2.5V8M4.8 4.6a4.8 4.8 0 106.4 0',
  note: 'M4 14V3h8l-2 3 2 3H4',
  picture: 'M2.5 3.5h11v9h-11zM2.5 11l3.5-3.5 3 3 1.5-1.5 3 3M10.5 6.3v.01',
  running: 'M8 2.5a5.5 5.5 0 100 11 5.5 5.5 0 000-11zM8 5v3l2 1.5',
  play: 'M5 3l8 5-8 5z',
  pause: 'M5.5 3.5v9M10.5 3.5v9',
  search: 'M7 2.5a4.5 4.5 0 100 9 4.5 4.5 0 000-9zM10.5 10.5l3 3',
  theme: 'M13.5 9.5A5.8 5.8 0 016.5 2.5a5.8 5.8 0 107 7z',
};

export type IconName = keyof typeof PATHS;

export function Icon({ name }: { name: IconName }): JSX.Element {
  return (
    <svg class={`icon is-${name}`} viewBox="0 0 16 16" aria-hidden="true">
      <path d={PATHS[name]} />
    </svg>
  );
}

export function Logo(): JSX.Element {
  return (
    <svg class="logo" viewBox="0 0 16 16" role="img" aria-label="GABS">
      <rect width="16" height="16" rx="4.5" />
      <path d="M6.2 4.8v6.4L11.4 8z" />
    </svg>
  );
}
