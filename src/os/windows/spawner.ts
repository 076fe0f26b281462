import { closeSync, openSync } from 'node:fs';
import { devNull } from 'node:os';
import type { Child, Command, Spawner, SpawnOptions } from '../platform.ts';
import { commandLine, systemProgram } from './command.ts';
import { BREAK_AWAY, createSuspended, DETACHED, HIDDEN_CONSOLE, type Suspended } from './create-process.ts';
import { watchExit } from './exits.ts';
import { isInAnyJob, putInJob } from './jobs.ts';
import { holdHandle, terminateProcess } from './processes.ts';
import { closeHandle, orThrow, readPointer, THIS_PROCESS, win32 } from './win32.ts';

// The game is created under a throwaway parent, which never runs and is ended at once.
// A client that kills our tree of processes then finds no way down to the game.

const SAME_ACCESS = 0x2;

const CONFINED =
  'GABS runs in a Windows job that it may not leave, so the game may be ended when your AI client exits. ' +
  'To keep it running, start it from a terminal with "gabs games start".';

const handleOf = win32<[descriptor: number]>(null, 'intptr_t uv_get_osfhandle(int)');
const resumeThread = win32<[thread: number]>('kernel32', 'uint32_t ResumeThread(intptr_t)');
const createPipe = win32<[reader: Buffer, writer: Buffer, security: 0, size: 0]>(
  'kernel32',
  'int CreatePipe(void *, void *, intptr_t, uint32_t)',
);
const duplicate = win32<
  [from: number, handle: number, to: number, copy: Buffer, 0, inherit: 1, options: number]
>('kernel32', 'int DuplicateHandle(intptr_t, intptr_t, intptr_t, void *, uint32_t, int, uint32_t)');

/** Copies one of our handles into a process, for its children to inherit. */
function give(process: number, handle: number): number {
  const copy = Buffer.alloc(8);
  orThrow(duplicate(THIS_PROCESS, handle, process, copy, 0, 1, SAME_ACCESS));
  return readPointer(copy);
}

function giveNothing(process: number): number {
  const descriptor = openSync(devNull, 'r+');
  try {
    return give(process, handleOf(descriptor));
  } finally {
    closeSync(descriptor);
  }
}

/** The game inherits the writing end too, so its input never ends. */
function giveEndlessPipe(process: number): number {
  const ends = Buffer.alloc(16);
  orThrow(createPipe(ends, ends.subarray(8), 0, 0));
  const [reader, writer] = [readPointer(ends), readPointer(ends, 8)];
  try {
    give(process, writer);
    return give(process, reader);
  } finally {
    closeHandle(reader);
    closeHandle(writer);
  }
}

function createThrowaway(): Suspended {
  let failure: unknown;
  // A small program is quicker to create, but policy may forbid any other than our own.
  for (const file of [systemProgram('cmd.exe'), process.execPath]) {
    // If our job forbids leaving, that is the client's choice, and no other way out is tried.
    for (const flags of [DETACHED | BREAK_AWAY, DETACHED]) {
      try {
        return createSuspended({ file, line: commandLine({ file, args: [] }), flags });
      } catch (error) {
        failure = error;
      }
    }
  }
  throw failure;
}

function spawnUnder(parent: number, command: Command, options: SpawnOptions, openStdin: boolean): Child {
  const { cwd, env, output } = options;
  const under = {
    parent,
    input: openStdin ? giveEndlessPipe(parent) : giveNothing(parent),
    output: output === 'ignore' ? giveNothing(parent) : give(parent, handleOf(output)),
  };
  const game = createSuspended({
    file: command.file,
    line: commandLine(command),
    flags: HIDDEN_CONSOLE,
    cwd,
    env,
    under,
  });

  const job = options.job ? putInJob(game.process, options.job) : undefined;
  // With a handle in the game, the job keeps its name after we have gone. The token finds the game without it.
  if (job) duplicate(THIS_PROCESS, job, game.process, Buffer.alloc(8), 0, 1, SAME_ACCESS);
  resumeThread(game.thread);
  closeHandle(game.thread);

  const held = holdHandle(game.process);
  return {
    pid: game.pid,
    exited: watchExit(held),
    record: { job: job ? options.job : undefined },
    warning: isInAnyJob(parent) ? CONFINED : undefined,
    kill: held.kill,
  };
}

export function win32Spawner(openStdin: boolean): Spawner {
  return (command, options) => {
    let parent: Suspended | undefined;
    try {
      parent = createThrowaway();
      return spawnUnder(parent.process, command, options, openStdin);
    } catch (error) {
      return { failure: Promise.resolve(error) };
    } finally {
      if (parent) {
        terminateProcess(parent.process, 0);
        closeHandle(parent.thread);
        closeHandle(parent.process);
      }
    }
  };
}
