import type { GameTool } from '../../src/bridge/bridge.ts';
import { engineTools } from '../../src/bridge/play/engine-tools.ts';
import { WINDOW_TOOLS } from '../../src/bridge/window/tools.ts';

const ANY_SCRIPT = { language: 'code', scope: "It is in the engine's language." };

/** The common tools of an engine that has every ability, and the window's. */
export const GAME_TOOLS: GameTool[] = [...engineTools(ANY_SCRIPT, () => true, []), ...WINDOW_TOOLS]
  .map(({ descriptor }) => descriptor)
  .sort((a, b) => (a.name < b.name ? -1 : 1));
