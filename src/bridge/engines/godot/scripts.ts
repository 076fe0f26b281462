// What the bridge must know of a project's code before it runs.

import { join } from 'node:path';
import type { ProjectFiles } from './files.ts';
import { textOf } from './settings.ts';

/** The channels that the scripts name, so that they can be waited for before their first event. */
export function channelsIn({ scripts }: ProjectFiles): string[] {
  const sent = /["']send_event["']\s*,\s*&?["']([a-z][\w-]*(?:\/[a-z][\w-]*)+)["']\s*[,)]/g;
  return [
    ...new Set([...scripts.values()].flatMap((text) => [...text.matchAll(sent)].map((m) => `${m[1]}`))),
  ];
}

/** Those of Godot's built-in actions that the scripts name, which are then among the game's controls. */
export const menuActionsIn = ({ scripts }: ProjectFiles): string[] => [
  ...new Set([...scripts.values()].flatMap((text) => text.match(/(?<=["'])ui_\w{1,40}(?=["'])/g) ?? [])),
];

/**
 * `links` and `polls` are calls that the bridge redirects. `pointer` is code that it cannot rewrite, in C# or
 * inside a scene, asking where the mouse is: for that, the system's pointer must move. Without `motion`, only
 * Godot's own controls can tell how the pointer moves.
 */
export function usesOf({ scripts, paths }: ProjectFiles, project: string): string[] {
  const anyScript = (ending: string, pattern: RegExp): boolean =>
    [...scripts].some(([path, text]) => path.endsWith(ending) && pattern.test(text));
  const scenes = [...paths].filter((path) => path.endsWith('.tscn'));
  const inScenes = new Set(
    scenes.flatMap(
      (path) => textOf(join(project, path)).match(/_mouse_position\(|mouse_\w*enter|InputEventMouseM/g) ?? [],
    ),
  );
  const uses = {
    links: anyScript('.gd', /OS\.shell_/),
    polls: anyScript(
      '.gd',
      /mouse_(get_)?position\(|get_playback_position\(|get_connected_joypads|_joy_(name|known)/,
    ),
    pointer: anyScript('.cs', /Mouse(Get)?Position\(/) || inScenes.has('_mouse_position('),
    motion:
      inScenes.size > 0 ||
      anyScript(
        '',
        /InputEventMouse(?!Button)|ScreenDrag|mouse_?(get_?)?(position|velocity|(shape_?)?(enter|exit))/i,
      ),
  };
  return Object.entries(uses).flatMap(([name, isUsed]) => (isUsed ? name : []));
}
