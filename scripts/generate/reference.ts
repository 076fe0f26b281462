import { jsonSchemaOf } from '../../src/calls/input.ts';
import type { Tool } from '../../src/calls/tool.ts';
import type { JsonSchema } from '../../src/config/schema.ts';
import { TOOLS } from '../../src/tools/registry.ts';
import { allCommands, type NamedCommand } from './commands.ts';

const code = (text: unknown): string => `\`${text}\``;
const prose = (text = ''): string => text.replace(/[\\`*<[$]/g, '\\$&');

function table(headings: string[], rows: string[][]): string[] {
  const line = (cells: string[]): string =>
    `| ${cells.map((cell) => cell.replaceAll('|', '\\|')).join(' | ')} |`;
  return rows.length > 0 ? [[headings, headings.map(() => '---'), ...rows].map(line).join('\n')] : [];
}

function typeOf(schema: JsonSchema): string {
  if (schema.enum) return schema.enum.map(code).join(', ');
  return schema.type === 'array' ? `${typeOf(schema.items as JsonSchema)}[]` : String(schema.type);
}

function toolSection({ name, description, input }: Tool): string[] {
  const { properties = {}, required = [] } = jsonSchemaOf(input) as JsonSchema;
  const rows = Object.entries(properties as Record<string, JsonSchema>).map(([key, schema]) => [
    required.includes(key) ? `${code(key)} (required)` : code(key),
    typeOf(schema),
    prose(schema.description),
  ]);
  return [`### ${name}`, prose(description), ...table(['Argument', 'Type', 'Notes'], rows)];
}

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
    ...TOOLS.flatMap(toolSection),
    '## Commands',
    'Exit codes: 0 success, 1 failure, 2 usage. Results go to stdout; logs, warnings and help go to stderr.',
    ...commands.flatMap(commandSection),
  ];
  return `${sections.join('\n\n')}\n`;
}
