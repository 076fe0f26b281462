export type StopAction = 'stop' | 'kill';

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

/** All that differs between Linux, macOS and Windows. */
export interface Platform {
  readonly name: 'linux' | 'macos' | 'windows';
  /** How far `started` may be from `launchStart` for the same process. */
  readonly startTolerance: number;
  /** Whether an orphan still names its dead parent, as on Windows. */
  readonly orphansKeepParent: boolean;
  /** The least pause between two looks at the process table. */
  readonly pollMs: number;

  /** Every live process. Zombies are dead. */
  list(signal: AbortSignal): Promise<ProcessInfo[]>;
  isAlive(pid: number): boolean;
  /** Go GABS's `pidStartTime`, only where it can be had exactly: it deletes a claim that is a tick off. */
  exactStart(pid: number): number | undefined;
  /** The launch's time on the scale of `started`. */
  launchStart(time: LaunchTime): number | undefined;
  isNamed(process: ProcessInfo, name: string): boolean;
  details(process: ProcessInfo, signal: AbortSignal): Promise<ProcessDetails>;
  isSteamRunning(signal: AbortSignal): Promise<boolean>;

  /** Signals the processes, and `group` as a whole if given. Throws if none could be reached. */
  signal(
    action: StopAction,
    processes: ProcessInfo[],
    group: number | undefined,
    signal: AbortSignal,
  ): Promise<void>;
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
