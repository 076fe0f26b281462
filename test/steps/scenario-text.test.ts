import { expect, test } from 'vitest';
import { scenarioYaml } from '../../src/steps/scenario-text.ts';

test("a finding keeps the names of its base scenario's variables", () => {
  const { text, env } = scenarioYaml({
    steps: [{ tool: 'login', arguments: { word: '${env.GABS_SECRET_2}' } }],
  });
  expect(env).toEqual(['GABS_SECRET_2']);
  expect(text).toContain('word: ${env.GABS_SECRET_2}');
});
