// What the host asks of the script in the page. The page can only answer, and nothing in an answer is trusted.

import type { Aim, Aiming, Drawn, InputEvent, Looking, Mark, Point } from '../../src/bridge/play/driver.ts';
import type { JournalEvent, JournalLine, Print } from '../../src/replay/journal.ts';

/** What is typed into a password field goes to the host only so that it is kept out of the journal. */
export type PersonEvent = JournalEvent | { type: 'secret text'; text: string };

/** From GABP's registry. */
export const CODES = {
  unknownMethod: -32601,
  badParams: -32602,
  exception: -32603,
  noToken: -32100,
  wrongToken: -32101,
  unknownTool: -32400,
  failed: -32402,
} as const;

export class Refusal extends Error {
  constructor(
    readonly code: number,
    message: string,
  ) {
    super(message);
  }
}

export const FRAME_MS = 1000 / 60;
/** The name that the agent's code has in a stack. */
export const EVAL_NAME = 'gabs-eval';

export interface PageSettings {
  seed?: number;
  /** A person can reach the page. */
  hasWindow: boolean;
  /** Pixels of the picture for each of the page's. */
  scale: number;
}

export interface Stretch {
  frames: number;
  /** Of the others, nothing needs to be drawn on the screen. */
  isLastSeen: boolean;
  until?: string;
  watch?: Record<string, string>;
  takesPrints: boolean;
}

export interface Advanced {
  ran: number;
  matched: boolean;
  /** For each frame, the value of each watch. */
  watched: Record<string, Value>[];
  prints: { frame: number; print: Print }[];
  /** Whether the screen shows the last frame. */
  isDrawn: boolean;
  /** An exception has left no animation frame pending. */
  hasDied: boolean;
  /** Of `until` or a watch. */
  refusal?: { code: number; message: string };
}

export interface Value {
  value: unknown;
  truncated?: boolean;
}

/** What is drawn on a 2D canvas comes as a list of its own, with no refs. */
export type Listed = Drawn | Drawn[];

export interface Listing {
  items: Listed[];
  scene?: string;
  dropped?: number;
  droppedSprites?: number;
  found?: string;
}

export interface NodeQuery {
  path?: string;
  depth?: number;
  name?: string;
  type?: string;
  text?: string;
  properties?: string[];
}

/** A thing of an engine's that does nothing in the page until it is told. */
export type FakedEvent = InputEvent & Partial<Point>;

export interface Requests {
  advance(stretch: Stretch): Promise<Advanced>;
  /** Waits for what is loading, and with `rendering` for the browser's own next frames. */
  settle(how: { rendering?: boolean }): Promise<void>;
  /** Compiles code without running it. */
  check(codes: Pick<Stretch, 'until' | 'watch'>): void;
  /** Nothing if the code still awaits something; `answer` then gives it later. */
  run(what: { code: string }): Promise<Value | undefined>;
  answer(none: object): Value | undefined;
  list(looking: Looking): Listing;
  aim(aiming: Aiming): Promise<Aim>;
  print(none: object): Print;
  mark(what: Mark): Pick<JournalLine, 'mark' | 'print' | 'places'>;
  /** For pads, and for a mouse that is captured, which the browser cannot be given. */
  fake(event: FakedEvent): void;
  tree(query: NodeQuery): object;
  find(query: NodeQuery): object;
  get(query: NodeQuery): object;
}

/** It comes with every request, since the page may be a new one. */
export interface Situation {
  frame: number;
  /** Frames run in real time, so sounds are heard. */
  isLive: boolean;
  /** Frames wait for what is loading. */
  isExact: boolean;
}

export interface Envelope {
  result?: unknown;
  refusal?: { code: number; message: string };
  events: { channel: string; payload: unknown }[];
  /** What a person has done since the last answer. */
  inputs: PersonEvent[];
  isCaptured: boolean;
  /** Something was loaded, so more may follow. */
  hasLoaded: boolean;
  /** Another page of the game is on its way. */
  isLeaving: boolean;
}
