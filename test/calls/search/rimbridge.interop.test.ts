import { expect, test } from 'vitest';
import { hasInteropData, interopPath } from '../../support/interop-data.ts';
import { mod, playing } from '../../support/world.ts';
import { HELD_OUT, TUNING } from './queries.ts';

/** Model-labelled from the tools' names alone. */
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

const rimWorld = () => playing(mod({ toolsFile: interopPath('rimbridge-tools.json') }));

// Only the count is shown, so that nobody learns the held-out misses.
test.skipIf(!hasInteropData).each([
  ['queries made from the names', Object.entries(QUERIES), 25],
  ['the tuning half', TUNING, 37],
  ['the held-out half', HELD_OUT, 31],
])("plain words find RimBridgeServer's tools: %s", async (name, queries, least) => {
  const { ok } = await rimWorld();
  let found = 0;

  for (const [query, wanted] of queries) {
    const { tools } = await ok('games_tool_names', { query, limit: 3 });
    if (tools.some(({ localName }) => wanted.split(' ').includes(localName.split('/')[1]))) found++;
  }
  console.log(`${name}: ${found} of ${queries.length} in the top three`);
  expect(found).toBeGreaterThanOrEqual(least);
});

test.skipIf(!hasInteropData)('namesOnly lists all of its tools in under 4.5 kB', async () => {
  const { raw } = await rimWorld();
  const { content } = await raw('games_tool_names', { namesOnly: true });

  const { names } = JSON.parse(content[0].text);
  expect(names.filter((name) => /^rim(?:world|bridge)\//.test(name))).toHaveLength(123);
  expect(Buffer.byteLength(content[0].text)).toBeLessThan(4500);
});
