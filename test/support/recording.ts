import { expect, vi } from 'vitest';
import { sharedDisplay } from './shared-display.ts';
import type { createWorld } from './world.ts';

/** `gabs record`, with somebody at its window. */
export async function startRecording(world: ReturnType<typeof createWorld>, ...args: string[]) {
  const { env, person } = await sharedDisplay();
  const run = world.gabs(['record', ...args, '--json'], { env });
  await vi.waitFor(() => expect(run.output.stderr + run.output.stdout).toContain('Recording.'), 120_000);
  return { ...run, env, person: await person() };
}
