import type { JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { type Box, changesIn } from './changes.ts';
import { useZoom } from './zoom.ts';

/** Addresses. A snapshot with no baseline has only `actual`, and pictures of two sizes have no `difference`. */
export interface Compared {
  expected?: string;
  actual?: string;
  difference?: string;
}

type Name = keyof Compared;
type Mode = 'Difference' | 'Flip' | 'Slider';

interface Loaded {
  images: Partial<Record<Name, HTMLImageElement>>;
  /** Large enough for each of them. */
  whole: Box;
  changes: Box[];
}

/** A picture that is gone or damaged is left out. */
async function load(pictures: Compared): Promise<Loaded> {
  const images: Loaded['images'] = {};
  const loading = Object.entries(pictures).map(async ([name, src]) => {
    const image = Object.assign(new Image(), { src });
    await new Promise((resolve) => Object.assign(image, { onload: resolve, onerror: resolve }));
    if (image.naturalWidth > 0) images[name as Name] = image;
  });
  await Promise.all(loading);
  const longest = (side: 'width' | 'height'): number =>
    Math.max(...Object.values(images).map((one) => one[side]));
  const whole = { x: 0, y: 0, width: longest('width'), height: longest('height') };
  return { images, whole, changes: images.difference ? changesIn(images.difference) : [] };
}

/** A snapshot beside its baseline. Give it a `key` that changes with the pictures. */
export function Comparison({ pictures }: { pictures: Compared }): JSX.Element | null {
  const [loaded, setLoaded] = useState<Loaded>();
  useEffect(() => void load(pictures).then(setLoaded), []);

  if (!loaded) return null;
  return loaded.images.actual ? <LoadedComparison {...loaded} /> : <p>The picture is no longer there.</p>;
}

function LoadedComparison({ images, whole, changes }: Loaded): JSX.Element {
  const modes: Mode[] = images.expected
    ? [...(images.difference ? (['Difference'] as const) : []), 'Flip', 'Slider']
    : [];
  const [mode, setMode] = useState(modes[0]);
  const [side, setSide] = useState<Name>('actual');
  const [split, setSplit] = useState(changes[0] ? changes[0].x + (changes[0].width >> 1) : whole.width >> 1);
  const [visited, setVisited] = useState(-1);
  const [isFull, setFull] = useState(false);
  const zoom = useZoom(whole, changes[0]);

  const pixels = (length: number): string => `${length * zoom.scale}px`;
  const placed = ({ x, y, width, height }: Box): Record<string, string> => ({
    left: pixels(x),
    top: pixels(y),
    width: pixels(width),
    height: pixels(height),
  });
  const flip = (): void => setSide(side === 'actual' ? 'expected' : 'actual');

  function nextChange(): void {
    const next = (visited + 1) % changes.length;
    const change = changes[next] as Box;
    setVisited(next);
    setSplit(change.x + (change.width >> 1));
    zoom.show(change);
    zoom.ref.current?.parentElement?.scrollIntoView();
  }

  function point(event: PointerEvent): void {
    if (event.buttons !== 1 || mode !== 'Slider') return;
    const x = event.clientX - (event.currentTarget as Element).getBoundingClientRect().left;
    setSplit(Math.round(x / zoom.scale));
  }

  function layer(name: Name, clip?: string): JSX.Element {
    const { src, width, height } = images[name] as HTMLImageElement;
    const style = { ...placed({ x: 0, y: 0, width, height }), clipPath: clip };
    return <img key={name} src={src} alt={name} style={style} draggable={false} />;
  }

  const titleOf = (name: Name): string =>
    `${name === 'actual' ? 'Actual' : 'Expected'}, ${images[name]?.width}×${images[name]?.height}`;

  return (
    <section
      class={`card comparison ${isFull ? 'is-full' : ''}`}
      aria-label="Comparison"
      onKeyDown={({ key }) => key === 'Escape' && setFull(false)}
    >
      <header>
        <div class="choices">
          {modes.map((name) => (
            <button
              key={name}
              type="button"
              aria-pressed={name === mode}
              onClick={() => (name === 'Flip' && mode === name ? flip() : setMode(name))}
            >
              {name}
            </button>
          ))}
          {!mode && <b>The new picture</b>}
        </div>
        <div class="choices">
          {changes.length > 0 && (
            <button type="button" onClick={nextChange}>
              {visited < 0 ? 'Zoom to the change' : `Change ${visited + 1} of ${changes.length}`}
            </button>
          )}
          <button type="button" aria-label="Zoom out" disabled={!zoom.smaller} onClick={zoom.smaller}>
            −
          </button>
          <output aria-label="Zoom">{zoom.label}</output>
          <button type="button" aria-label="Zoom in" disabled={!zoom.larger} onClick={zoom.larger}>
            +
          </button>
          <button type="button" aria-pressed={isFull} onClick={() => setFull(!isFull)}>
            Enlarge
          </button>
        </div>
      </header>
      <div class="legend">
        {mode === 'Difference' && 'The pixels that differ are red.'}
        {mode === 'Flip' && (
          <span aria-live="polite">
            <b>{titleOf(side)}.</b> Press the picture, or Flip, for the other.
          </span>
        )}
        {mode === 'Slider' && (
          <>
            <b>{titleOf('expected')}</b>
            <input
              type="range"
              aria-label="Where expected gives way to actual"
              max={whole.width}
              value={split}
              onInput={({ currentTarget }) => setSplit(currentTarget.valueAsNumber)}
            />
            <b>{titleOf('actual')}</b>
          </>
        )}
        {!mode && `${whole.width}×${whole.height}, with no baseline to compare it with.`}
      </div>
      <div class="scroller" ref={zoom.ref}>
        <div
          class={`layers is-${mode?.toLowerCase()}`}
          style={{
            width: pixels(whole.width),
            height: pixels(whole.height),
            imageRendering: zoom.label === 'Fit' ? 'auto' : 'pixelated',
          }}
          onPointerDown={point}
          onPointerMove={point}
          onPointerUp={mode === 'Flip' ? flip : undefined}
        >
          {mode === 'Slider'
            ? [
                layer('expected', `rect(0 ${pixels(split)} 100% 0)`),
                layer('actual', `inset(0 0 0 ${pixels(split)})`),
                <i key="split" class="split" style={{ left: pixels(split) }} />,
              ]
            : layer(mode === 'Difference' ? 'difference' : side)}
          {(mode === 'Difference' ? changes : []).map((change) => (
            <i key={`${change.x} ${change.y}`} class="change" style={placed(change)} />
          ))}
        </div>
      </div>
    </section>
  );
}
