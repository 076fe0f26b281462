import { stringify } from 'yaml';
import { mapLeaves } from '../base/json.ts';

/** Numbers the variables of unnamed secrets from 1, and lists every variable that the scenario needs. */
function withVariables(scenario: object): { safe: unknown; env: string[] } {
  const variables = new Map<string, string>();
  const rename = (_reference: string, name: string): string => {
    if (!variables.has(name))
      variables.set(name, name.startsWith('GABS_SECRET_') ? `GABS_SECRET_${variables.size + 1}` : name);
    return `\${env.${variables.get(name)}}`;
  };
  const safe = mapLeaves(scenario, (leaf) =>
    typeof leaf === 'string' ? leaf.replace(/(?<!\$)\$\{env\.(\w+)\}/g, rename) : leaf,
  );
  return { safe, env: [...variables.values()] };
}

/** The file for a scenario whose secrets have become `${env.…}`, and the variables that it needs. */
export function scenarioYaml(scenario: object): { text: string; env: string[] } {
  const { safe, env } = withVariables(scenario);
  const header =
    env.length > 0 ? `# Set ${env.join(', ')} before running this: secrets are not written here.\n` : '';
  return { text: header + stringify(safe, { lineWidth: 0, aliasDuplicateObjects: false }), env };
}
