import { Document, isMap, isScalar, isSeq, visit } from 'yaml';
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
  const document = new Document(renamed, { aliasDuplicateObjects: false });
  visit(document, {
    // One line for each input of a sequence.
    Pair(_key, { key, value }) {
      if (isScalar(key) && key.value === 'inputs' && isSeq(value))
        for (const input of value.items) if (isMap(input)) input.flow = true;
    },
  });
  return { text: header + document.toString({ lineWidth: 0 }), env };
}
