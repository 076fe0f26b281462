// An agent that edits a game and plays on would be testing the old code.

import { join, relative } from 'node:path';
import * as z from 'zod';
import { projectSources, sourceRoot } from '../../config/project-sources.ts';
import { timeOf } from '../../launch/claim/claim.ts';
import { statOrNothing } from '../../launch/plan/programs.ts';
import { readAdvisory, writeAdvisory } from '../../logs/record.ts';
import type { Run } from '../../session/run.ts';
import type { Session } from '../../session/session.ts';

/** A new file does nothing until one of these names it. */
const CODE = /\.(gd|cs|tscn|tres|gdshader|godot|lua|fnl|glsl|love|py|m?[jt]sx?|html|css|vue|svelte|wasm)$/i;
/** A larger project is looked at only so often that this takes a fiftieth of the time. */
const FEW_FILES = 50;
const PAUSE_FOR_A_COST = 50;

/** A later `gabs call` is another process, and must not say it again. */
const toldSchema = z.object({ launchId: z.string() });

interface Watch {
  files: string[];
  nextAt: number;
}

const watches = new WeakMap<Run, Watch>();

/** Says so once for each launch. */
export function takeCodeChange({ id, run, home, host }: Session): string | undefined {
  const project = run && !home.isTest && host.config.current().games.get(id)?.loaded.game?.bridge?.project;
  const { launchId, spawnedAt } = run?.claim?.current() ?? {};
  if (!project || !launchId || !spawnedAt) return undefined;

  const began = performance.now();
  const watch = watches.get(run) ?? { files: projectSources(project, CODE), nextAt: 0 };
  watches.set(run, watch);
  if (began < watch.nextAt) return undefined;
  // Unlike the time of its last writing, this one is not carried along when a file is moved into place.
  const changed = watch.files.find(
    (path) => !((statOrNothing(path)?.ctimeMs ?? Number.NaN) <= timeOf(spawnedAt)),
  );
  if (watch.files.length > FEW_FILES) watch.nextAt = began + PAUSE_FOR_A_COST * (performance.now() - began);
  if (!changed) return undefined;

  watch.files = [];
  const told = join(home.folder, 'code-changed.json');
  if (readAdvisory(told, toldSchema)?.launchId === launchId) return undefined;
  writeAdvisory(told, { launchId });
  return `The code has changed since the launch (${relative(sourceRoot(project), changed) || changed}), and the game still runs the old. games_restart loads it; in a seeded game, "replay": true also comes back to this frame.`;
}
