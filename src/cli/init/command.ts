import type { Command } from 'commander';
import type { Cli } from '../cli.ts';
import type { InitFlags } from './init.ts';

export function addInitCommand(program: Command, cli: Cli): void {
  program
    .command('init')
    .description(
      'Register a Godot, LÖVE, Luanti, browser or pygame project, or any program, and launch it once',
    )
    .argument('[path]', 'the project, the address or the program (default: this folder)')
    .argument('[args...]', 'arguments for the game, after --')
    .option('--id <id>', "the game's id (default: from its name)")
    .option(
      '--target <program>',
      'the engine (default: $GODOT, $LOVE, $CHROME or $PYTHON, PATH, the usual folders)',
    )
    .option('--ci', 'also write .gabs/, playtests/smoke.yaml and a GitHub workflow into the project')
    .option('--no-check', 'do not launch it')
    .action(async (path: string | undefined, args: string[], flags: InitFlags) => {
      await (await import('./init.ts')).init(cli, path ?? '.', args, flags);
    });
}
