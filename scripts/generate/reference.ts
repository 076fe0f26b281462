import * as z from 'zod';
import { jsonSchemaOf } from '../../src/base/arguments/parse.ts';
import type { GameTool } from '../../src/bridge/bridge.ts';
import type { Tool } from '../../src/calls/tool.ts';
import type { JsonSchema } from '../../src/config/schema.ts';
import { TOOLS } from '../../src/tools/registry.ts';
import { describeArgument } from './argument-notes.ts';
import { allCommands, type NamedCommand } from './commands.ts';
import { GAME_TOOLS } from './game-tools.ts';
import { RESULTS } from './result-schemas.ts';

const code = (text: unknown): string => `\`${text}\``;
const prose = (text = ''): string => text.replace(/[\\`*<[$]/g, '\\$&');

function table(headings: string[], rows: string[][]): string[] {
  const line = (cells: string[]): string =>
    `| ${cells.map((cell) => cell.replaceAll('|', '\\|')).join(' | ')} |`;
  return rows.length > 0 ? [[headings, headings.map(() => '---'), ...rows].map(line).join('\n')] : [];
}

function typeOf(schema: JsonSchema): string {
  if (schema.enum) return schema.enum.map(code).join(', ');
  if (schema.const !== undefined) return code(String(schema.const));
  if (schema.anyOf) return schema.anyOf.map(typeOf).join(', ');
  if (schema.type === 'array') return `${typeOf(schema.items as JsonSchema)}[]`;
  return [schema.type].flat().join(', ');
}

/** The branches of a union share most keys, so they stand in one table, with a row for each code. */
function resultSection(result: z.ZodType | string | undefined): string[] {
  if (typeof result !== 'object') return [`Result: ${prose(result)}`];

  const schema = z.toJSONSchema(result, { unrepresentable: 'any' });
  const fields = (schema.anyOf ?? [schema]).flatMap(({ properties = {} }) =>
    Object.entries(properties as Record<string, JsonSchema>),
  );
  const rows = new Map<string, string>();
  for (const [key, { const: value, enum: values, description }] of fields) {
    const codes = key === 'code' ? (values ?? (value ? [value] : [])) : [];
    const label = codes.length > 0 ? `${code(key)}: ${codes.map(code).join(', ')}` : code(key);
    if (!rows.has(label)) rows.set(label, prose(description));
  }
  const codesFirst = [...rows].sort(([a], [b]) => Number(b.includes(':')) - Number(a.includes(':')));
  return table(['Result key', 'Meaning'], codesFirst);
}

function argumentTable(
  input: object,
  describe: (key: string, description?: string) => string | undefined,
): string[] {
  const { properties = {}, required = [] } = input as JsonSchema;
  const rows = Object.entries(properties as Record<string, JsonSchema>).map(([key, schema]) => [
    required.includes(key) ? `${code(key)} (required)` : code(key),
    typeOf(schema),
    prose(describe(key, schema.description)) +
      (schema.default === undefined ? '' : ` Default: ${schema.default}.`),
  ]);
  return table(['Argument', 'Type', 'Meaning'], rows);
}

const toolSection = ({ name, description, input }: Tool): string[] => [
  `### ${name}`,
  prose(description),
  ...argumentTable(jsonSchemaOf(input), (key, given) => describeArgument(name, key, given)),
  ...resultSection(RESULTS[name]),
];

const gameToolSection = ({ name, description, inputSchema, outputSchema }: GameTool): string[] => [
  `### ${name}`,
  prose(description),
  ...argumentTable(inputSchema, (_key, given) => given),
  `Result keys: ${Object.keys(outputSchema?.properties ?? {})
    .map(code)
    .join(', ')}.`,
];

function commandSection({ path, command }: NamedCommand): string[] {
  const help = command.createHelp();
  const usage = command.registeredArguments.map((argument) => {
    const name = argument.name() + (argument.variadic ? '...' : '');
    return argument.required ? `<${name}>` : `[${name}]`;
  });
  const rows = [
    ...command.registeredArguments.flatMap(({ description }, index) =>
      description ? [[code(usage[index]), prose(description)]] : [],
    ),
    ...command.options.map((option) => [code(option.flags), prose(help.optionDescription(option))]),
  ];
  const introduction = command.parent
    ? [`### ${path}`, `${code([path, ...usage].join(' '))}: ${prose(command.description())}.`]
    : ['### Flags of every command'];
  return [...introduction, ...table(['Argument or flag', 'Meaning'], rows)];
}

export function referencePage(): string {
  const commands = allCommands().filter(({ command }) => !command.parent || command.commands.length === 0);
  const sections = [
    '# Reference',
    'Every tool and command. `npm run generate` writes this page from the code, so edit the code instead.',
    '## Tools',
    'Timeouts are in seconds. [agents.md](agents.md) explains the results, and how the tools work together.',
    'A failure has `code`, `message` and `causeClass`, and often `nextActions`; [troubleshooting.md](troubleshooting.md) lists the codes. Any result may have `_gabs`, with what happened in the game meanwhile.',
    ...TOOLS.flatMap(toolSection),
    '## Game tools',
    'A game offers these if its engine or its window allows it. [playing.md](playing.md) explains them.',
    ...GAME_TOOLS.flatMap(gameToolSection),
    '## Commands',
    'Exit codes: 0 success, 1 failure, 2 usage. Results and help go to stdout; logs and warnings go to stderr.',
    ...commands.flatMap(commandSection),
  ];
  return `${sections.join('\n\n')}\n`;
}
