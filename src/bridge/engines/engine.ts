import type { Game } from '../../config/schema.ts';
import type { BridgeKind, PendingLaunch } from '../bridge.ts';
import type { Pace } from '../play/driver.ts';
import type { Script } from '../play/engine-tools.ts';
import type { Probed } from './probes.ts';

export interface Project {
  /** What goes into `bridge.project`. */
  project: string;
  name: string;
  /** Further keys of `bridge`. */
  keys?: { serve?: string };
}

/** How to find the engine on this machine. */
export interface EngineProgram {
  /** An environment variable that names it. */
  variable?: string;
  /** Places that belong to the project, such as its virtual environment. They are tried first. */
  near?(project: string): string[];
  /** On PATH, the best first. */
  commands: string[];
  /** Of its program, its app and the folders that it is unpacked or installed into. */
  fileName: RegExp;
  /** Whole paths, where the program is in no folder of its own name. */
  usualPaths?(): string[];
  /** What to call it, if not by the engine's title. */
  name?: string;
  /** Where to get it. */
  source: string;
  /** Throws if this copy of the engine cannot run the project. */
  check?(program: string, project: string, signal: AbortSignal): Promise<unknown>;
}

/** All that the rest of GABS knows of an engine. Its abilities are in `config/bridge-types.ts`. */
export interface Engine {
  title: string;
  /** `target` is the program that the user has named to run it. */
  recognise(path: string, target?: string): Project | undefined;
  program: EngineProgram;
  prepare: NonNullable<BridgeKind['prepare']>;
  /** For coverage: lists the project's own scripts, and writes into `folder` what the bridge runs in their place. */
  probe(launch: PendingLaunch, folder: string, signal: AbortSignal): Promise<Probed>;
  /** For the doctor: throws what would keep this game from starting, and changes nothing. */
  examine?(game: Game, executable: string, signal: AbortSignal): Promise<unknown>;
  notSaves?: BridgeKind['notSaves'];
  /** What `script/eval` and `until` run. */
  script: Script;
  /** Only for an engine with the ability `input`. */
  pace?: Pace;
}
