export type StopAction = 'stop' | 'kill';

/** The `started` of every process where the system does not tell. Such a list is in order of age. */
export const UNKNOWN_START = -1;

export interface ProcessInfo {
  pid: number;
  ppid: number;
  /** Windows has no process groups. */
  group?: number;
  /** Comparable only within one platform: clock ticks on Linux, epoch milliseconds elsewhere. */
  started: number;
  name: string;
  exe?: string;
  commandLine?: string;
}

/** What the system is willing to tell; each part may be missing. */
export interface ProcessDetails {
  /** The executable, and for an interpreter the script. */
  programs: string[];
  cwd?: string;
  env?: Record<string, string>;
}

export interface Command {
  file: string;
  args: string[];
  /** The arguments are already quoted for Windows. */
  verbatim?: boolean;
}

/** When a launch happened, as a claim records it. */
export interface LaunchTime {
  pidStartTime?: number | bigint;
  spawnedAt?: string;
}

export interface ExitStatus {
  exitCode?: number;
  signal?: string;
}

export interface SpawnOptions {
  cwd: string;
  env: Record<string, string>;
  /** A file descriptor: a pipe would break, and harm the game, when GABS exits. */
  output: number | 'ignore';
  /** Names the job that gathers all that the program starts, on a system that has jobs. */
  job?: string;
}

/** What a later GABS needs, beside the pid, to find a launch's processes. */
export interface SpawnRecord {
  processGroup?: number;
  job?: string;
  /** Stands in for a start time. `strangers` named the pid as their parent before it was ours. */
  spawnedAs?: { name: string; ppid: number; strangers: number[] };
}

export interface Child {
  pid: number;
  exited: Promise<ExitStatus>;
  record: SpawnRecord;
  warning?: string;
  kill(): void;
}

export type Spawned = Child | { pid?: undefined; failure: Promise<unknown> };

/** Starts a program that outlives us, and that does not keep us alive. */
export type Spawner = (command: Command, options: SpawnOptions) => Spawned;

/** A process that we did not start, held so that its exit code can be read once it has ended. */
export interface HeldProcess {
  exitStatus(): ExitStatus | undefined;
  release(): void;
}

export interface Listener {
  pid: number;
  port: number;
}

export interface ConnectionEnds {
  ourPort: number;
  theirPort: number;
}

export interface Dialog {
  title: string;
  text: string;
  buttons: string[];
}

/** All that differs between Linux, macOS and Windows. A system leaves out the optional parts that it lacks. */
export interface Platform {
  readonly name: 'linux' | 'macos' | 'windows';
  /** Whether the names of variables and files ignore letter case. */
  readonly ignoresCase: boolean;
  readonly programFormat: 'elf' | 'pe' | 'mach-o';
  /** Whether a window needs DISPLAY or WAYLAND_DISPLAY. */
  readonly needsDisplayVariable: boolean;
  /** Whether there are process groups and file modes. */
  readonly isPosix: boolean;
  /** How far `started` may be from `launchStart` for the same process. */
  readonly startTolerance: number;
  /** Whether an orphan still names its dead parent, as on Windows. */
  readonly orphansKeepParent: boolean;
  /** Whether `details` of every process is quicker than `listeners`, and harmless. */
  readonly readsEnvironmentsCheaply: boolean;
  /** The least pause between two looks at the process table. */
  readonly pollMs: number;

  /** Every live process. Zombies are dead. */
  list(signal: AbortSignal): Promise<ProcessInfo[]>;
  isAlive(pid: number): boolean;
  /** Go GABS's `pidStartTime`, only where it can be had exactly: it deletes a claim that is a tick off. */
  exactStart(pid: number): number | bigint | undefined;
  /** The launch's time on the scale of `started`. */
  launchStart(time: LaunchTime): number | undefined;
  isNamed(process: ProcessInfo, name: string): boolean;
  details(process: ProcessInfo, signal: AbortSignal): Promise<ProcessDetails>;
  /** Those with this entry in their environment, where asking all at once is much quicker than `details`. */
  carriersOf?(entry: string, pids: number[], signal: AbortSignal): Promise<number[]>;
  /** The TCP ports on which these processes listen. */
  listeners(pids: number[], signal: AbortSignal): Promise<Listener[]>;
  /** Whether the other end of a loopback connection belongs to our user; nothing where that cannot be told. */
  isOwnConnection(ends: ConnectionEnds, signal: AbortSignal): Promise<boolean | undefined>;
  isSteamRunning(signal: AbortSignal): Promise<boolean>;
  jobMembers?(job: string): number[];
  /** Those of the processes that show a window. */
  withWindows?(pids: number[]): number[];
  hold?(pid: number): HeldProcess | undefined;
  /** The system dialogs on the screen, whoever shows them. */
  dialogs?(): { pid: number; read(): Dialog }[];
  /** A text value, under a key such as `HKCU\Software\Valve\Steam`. */
  readRegistry?(key: string, value: string): Promise<string | undefined>;

  /** The spawner itself is synchronous, so that a launch and its record can share one lock. */
  loadSpawner(options: { openStdin?: boolean }, signal: AbortSignal): Promise<Spawner>;
  /**
   * Signals the processes, and `group` as a whole if given. Throws if none could be reached.
   * Returns those that it has put off, which are to be asked once the others have gone.
   */
  signal(
    action: StopAction,
    processes: ProcessInfo[],
    group: number | undefined,
    signal: AbortSignal,
  ): Promise<ProcessInfo[]>;

  /** The files that a program's name can stand for. */
  programFiles(name: string): string[];
  /** Why a file that exists cannot be run, and what to do. */
  whyNotAProgram(path: string): string;
  /** What `file` needs beside `env` to run and to see the variables in `names`. */
  systemVariables?(
    file: string,
    read: (name: string) => string | undefined,
    names: string[],
  ): Record<string, string>;
  /** What doctor should say about running `file` on this machine. */
  cautions?(file: string): string[];
  command(file: string, args: string[]): Command;
  openUrl(url: string): Command;
}

export function pidExists(pid: number): boolean {
  try {
    return pid > 0 && process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'EPERM';
  }
}
