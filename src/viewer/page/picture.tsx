import type { JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { useSize } from '../../pages/browser/size.ts';
import type { Input } from '../api.ts';
import { Pointers } from './inputs.tsx';

interface Props {
  url: string;
  /** The part to show, as x, y, width and height. */
  crop?(width: number, height: number): number[];
  inputs?: Input[];
}

/** A picture, with the places of inputs marked in its own pixels. The last one stays until the next has loaded. */
export function Picture({ url, crop, inputs = [] }: Props): JSX.Element {
  const { ref, width: room } = useSize<HTMLDivElement>();
  const [image, setImage] = useState<HTMLImageElement>();

  useEffect(() => {
    const next = Object.assign(new Image(), { src: url });
    next.onload = next.onerror = () => setImage(next);
    return () => {
      next.onload = next.onerror = null;
    };
  }, [url]);

  const { src, naturalWidth = 0, naturalHeight = 0 } = image ?? {};
  const [x, y, width = 0, height = 0] = crop?.(naturalWidth, naturalHeight) ?? [
    0,
    0,
    naturalWidth,
    naturalHeight,
  ];
  const scale = Math.min(room / width, (innerHeight * 0.5) / height);

  return (
    <div class="picture" ref={ref}>
      {image && naturalWidth === 0 && <p>The trace no longer has this picture.</p>}
      {naturalWidth > 0 && (
        <svg
          viewBox={`${x} ${y} ${width} ${height}`}
          width={width * scale}
          height={height * scale}
          role="img"
          aria-label="What the game showed"
        >
          <image
            href={src}
            width={naturalWidth}
            height={naturalHeight}
            image-rendering={scale > 1 ? 'pixelated' : undefined}
          />
          <Pointers inputs={inputs} size={{ width, height }} scale={scale} />
        </svg>
      )}
    </div>
  );
}
