import type { JSX } from 'preact';
import { useTrace } from './data.ts';
import { Logo } from './icons.tsx';
import { usePlace } from './place.ts';
import { Workspace } from './workspace.tsx';

export function App(): JSX.Element | null {
  const [place, go] = usePlace();
  const { trace, problem } = useTrace(place.trace ?? '');

  if (trace) return <Workspace key={trace.key} trace={trace} problem={problem} place={place} go={go} />;
  if (trace === undefined && !problem) return null;
  return (
    <main class="waiting">
      <Logo />
      <h1>{problem || 'Waiting for a game'}</h1>
      {!problem && <p>Start one, and what happens in it appears here.</p>}
    </main>
  );
}
