import type { JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { repeat, request } from './client.ts';
import type { Shown } from './data.ts';

const FRAME_MS = 100;
const RETRY_MS = 1000;

/** The game's window as it is now. The next picture is asked for once the last has come, so a slow machine sets the pace. */
export function LiveStage({ trace, children }: { trace: Shown; children: JSX.Element }): JSX.Element {
  const [url, setUrl] = useState<string>();
  const [problem, setProblem] = useState('');

  useEffect(
    () =>
      repeat(async (signal) => {
        if (document.hidden) return RETRY_MS;
        try {
          const response = await request('live', { trace: trace.key }, signal);
          setUrl(URL.createObjectURL(await response.blob()));
          setProblem('');
          return FRAME_MS;
        } catch (error) {
          setProblem((error as Error).message);
          return RETRY_MS;
        }
      }),
    [trace.key],
  );
  useEffect(() => () => URL.revokeObjectURL(url ?? ''), [url]);

  return (
    <figure class="stage">
      <div class="picture">{url && <img src={url} alt="The game's window, live" />}</div>
      {children}
      <figcaption class={problem ? undefined : 'is-live'}>{problem || 'Live'}</figcaption>
    </figure>
  );
}
