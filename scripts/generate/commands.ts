import type { Command } from 'commander';
import { createProgram } from '../../src/cli/program.ts';

export interface NamedCommand {
  /** As it is typed, such as `gabs games add`. */
  path: string;
  command: Command;
}

function withSubcommands(command: Command, path: string): NamedCommand[] {
  const visible = command.createHelp().visibleCommands(command);
  const children = command.commands.filter((child) => visible.includes(child));
  return [
    { path, command },
    ...children.flatMap((child) => withSubcommands(child, `${path} ${child.name()}`)),
  ];
}

/** The program itself, then every command that its help shows. */
export function allCommands(): NamedCommand[] {
  const { signal } = new AbortController();
  return withSubcommands(createProgram({ signal, hurry: signal }).program, 'gabs');
}
