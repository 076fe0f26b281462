import { stringify } from 'yaml';
import { mapLeaves } from '../base/json.ts';

/** The file for a scenario whose secrets have become `${env.…}`, and the variables that it needs. */
export function scenarioYaml(
  scenario: object,
  rename = (name: string, _position: number): string => name,
): { text: string; env: string[] } {
  const variables = new Map<string, string>();
  const refer = (_reference: string, name: string): string => {
    if (!variables.has(name)) variables.set(name, rename(name, variables.size + 1));
    return `\${env.${variables.get(name)}}`;
  };
  const renamed = mapLeaves(scenario, (leaf) =>
    typeof leaf === 'string' ? leaf.replace(/(?<!\$)\$\{env\.(\w+)\}/g, refer) : leaf,
  );

  const env = [...variables.values()];
  const header =
    env.length > 0 ? `# Set ${env.join(', ')} before running this: secrets are not written here.\n` : '';
  return { text: header + stringify(renamed, { lineWidth: 0, aliasDuplicateObjects: false }), env };
}
