import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { useTrace } from './data.ts';
import { Logo } from './icons.tsx';
import { Workspace } from './workspace.tsx';

export function App(): JSX.Element | null {
  // With no trace chosen the page follows the newest, also across a restart of the game.
  const [wanted, setWanted] = useState('');
  const { trace, problem } = useTrace(wanted);

  if (trace) return <Workspace key={trace.key} trace={trace} problem={problem} onTrace={setWanted} />;
  if (trace === undefined && !problem) return null;
  return (
    <main class="waiting">
      <Logo />
      <h1>{problem || 'Waiting for a game'}</h1>
      {!problem && <p>Start one, and what happens in it appears here.</p>}
    </main>
  );
}
