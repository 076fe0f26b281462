import type { JSX } from 'preact';
import { useLayoutEffect } from 'preact/hooks';

interface Actions {
  move(steps: number): void;
  movePicture(steps: number): void;
  failure(): void;
  follow(): void;
  search(): void;
  clear(): void;
}

const PAGE_ROWS = 15;

/** The keys that still steer the list while the cursor is in the search box. */
const WHILE_TYPING = ['ArrowDown', 'ArrowUp', 'PageDown', 'PageUp', 'Escape'];

export function useKeys({ move, movePicture, failure, follow, search, clear }: Actions): void {
  useLayoutEffect(() => {
    const bindings: Record<string, () => void> = {
      ArrowDown: () => move(1),
      ArrowUp: () => move(-1),
      j: () => move(1),
      k: () => move(-1),
      PageDown: () => move(PAGE_ROWS),
      PageUp: () => move(-PAGE_ROWS),
      End: () => move(Number.POSITIVE_INFINITY),
      Home: () => move(Number.NEGATIVE_INFINITY),
      ArrowRight: () => movePicture(1),
      ArrowLeft: () => movePicture(-1),
      f: failure,
      l: follow,
      '/': search,
      Escape() {
        clear();
        (document.activeElement as HTMLElement | null)?.blur();
      },
    };
    const listener = (event: KeyboardEvent): void => {
      const { target, key } = event;
      if (event.ctrlKey || event.metaKey || event.altKey || target instanceof HTMLSelectElement) return;
      const action = bindings[key.length === 1 ? key.toLowerCase() : key];
      if (!action || (target instanceof HTMLInputElement && !WHILE_TYPING.includes(key))) return;
      event.preventDefault();
      action();
    };
    addEventListener('keydown', listener);
    return () => removeEventListener('keydown', listener);
  });
}

export function KeyHints({ isLive }: { isLive: boolean }): JSX.Element {
  const hints = [
    ['↑ ↓', 'move'],
    ['← →', 'pictures'],
    ['F', 'next failure'],
    ...(isLive ? [['L', 'live']] : []),
  ];
  return (
    <footer class="hints">
      {hints.map(([keys, action]) => (
        <span key={keys}>
          <kbd>{keys}</kbd> {action}
        </span>
      ))}
    </footer>
  );
}
