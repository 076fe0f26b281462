import type { BridgeKind } from '../bridge.ts';
import type { Pace } from '../play/driver.ts';
import type { Script } from '../play/engine-tools.ts';

export interface Project {
  /** What goes into `bridge.project`. */
  project: string;
  name: string;
}

/** How to find the engine on this machine. */
export interface EngineProgram {
  /** An environment variable that names it. */
  variable?: string;
  /** On PATH, the best first. */
  commands: string[];
  /** Of its program, its app and the folders that it is unpacked or installed into. */
  fileName: RegExp;
  /** Where to get it. */
  source: string;
  /** Throws if this copy of the engine cannot run the project. */
  check?(program: string, project: string, signal: AbortSignal): Promise<unknown>;
}

/** All that the rest of GABS knows of an engine. Its abilities are in `config/bridge-types.ts`. */
export interface Engine {
  title: string;
  recognise(path: string): Project | undefined;
  program: EngineProgram;
  prepare: NonNullable<BridgeKind['prepare']>;
  notSaves?: BridgeKind['notSaves'];
  /** What `script/eval` and `until` run. */
  script: Script;
  /** Only for an engine with the ability `input`. */
  pace?: Pace;
}
