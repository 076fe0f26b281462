import { expect, test } from 'vitest';
import { hasInteropData, interopPath } from '../support/interop-data.ts';
import { mod, playing } from '../support/world.ts';

/** Model-labelled from the tools' names alone, before the search was run on any of them. Do not tune for these. */
const QUERIES = {
  'take a picture of the screen': 'take_screenshot',
  'who are my colonists': 'list_colonists',
  'save the game': 'save_game',
  'load a saved game and wait until it is ready': 'load_game_ready',
  pause: 'pause_game',
  'make time run faster': 'set_time_speed',
  'advance a few ticks': 'step_game_ticks',
  'spawn an item on the map': 'spawn_thing',
  'what is on this tile': 'get_cell_info',
  'build a wall': 'apply_architect_designator',
  'draft a pawn for combat': 'set_draft',
  'move the camera to a colonist': 'jump_camera_to_pawn',
  'zoom in': 'zoom_camera',
  'show recent errors in the log': 'list_logs',
  'enable a mod': 'set_mod_enabled',
  'change mod load order': 'reorder_mod',
  'run a lua script': 'run_lua',
  'turn on god mode': 'set_god_mode',
  'close the open dialog': 'close_window',
  'click a button': 'click_ui_target',
  'find a debug action': 'search_debug_actions',
  'what is the selected pawn carrying': 'get_selected_pawn_inventory_state',
  'start a new test colony': 'start_debug_game',
  'change the language': 'switch_language',
  'get rid of a notification letter': 'dismiss_letter',
};

test.skipIf(!hasInteropData)("plain words find RimBridgeServer's tools", async () => {
  const { ok } = await playing(mod({ toolsFile: interopPath('rimbridge-tools.json') }));
  const missed: string[] = [];

  for (const [query, wanted] of Object.entries(QUERIES)) {
    const { tools } = await ok('games_tool_names', { query, limit: 3 });
    if (!tools.some(({ localName }) => localName.endsWith(`/${wanted}`))) missed.push(query);
  }
  console.log(`${25 - missed.length} of 25 in the top three. Missed: ${missed.join('; ')}`);
  expect(missed.length).toBeLessThanOrEqual(4);
});
