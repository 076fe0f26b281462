import { expect, test } from 'vitest';
import { ToolIndex } from '../../../src/calls/search/tool-index.ts';

const tools = Object.entries({
  'lamp/set_state': 'Sets the state of a lamp.',
  'lamp/get_state': 'Gets the state of a lamp.',
  'radio/describe': 'Describes a radio.',
  'radio/tune': 'Tunes a radio.',
  'engine/tune': 'Tunes an engine.',
  'engine/enable': 'Enables an engine.',
  'settings/load': 'Loads the stored settings.',
  'hud/context_menu': 'Opens it.',
  'hud/language': 'Chooses the language.',
  'door/focus': 'Focuses on a door.',
  'character/focus': 'Focuses on a character.',
}).map(([originalName, description]) => ({ originalName, tool: { description, tags: [] } }));

test.each([
  ['a phrase has synonyms', 'right-click', 'hud/context_menu'],
  ['an example points to its kind', 'Spanish', 'hud/language'],
  ['settings are not confused with set', 'preferences', 'settings/load'],
])('%s', (_, query, wanted) => {
  const [best, next] = new ToolIndex(tools).search(query).sort((a, b) => b.score - a.score);
  expect(best.tool.originalName).toBe(wanted);
  expect(best.score).toBeGreaterThan((next?.score ?? 0) * 1.3);
});

test("the query's own word beats a synonym in a name", () => {
  const some = Object.entries({
    'world/snapshot': 'Saves the world.',
    'view/grab': 'Captures a picture.',
  }).map(([originalName, description]) => ({ originalName, tool: { description, tags: [] } }));
  const [best] = new ToolIndex([...tools, ...some]).search('picture').sort((a, b) => b.score - a.score);
  expect(best.tool.originalName).toBe('view/grab');
});
