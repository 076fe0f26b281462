import { isObject, type JsonObject } from '../base/json.ts';
import { asStepText } from '../base/step-text.ts';
import type { ToolRole } from '../bridge/bridge.ts';

/** A value that an earlier move's result held. It is fetched again in each launch, since ids may differ. */
export class Reference {
  constructor(
    readonly from: number,
    /** As in a step's reference, after the saved name: `.units[0].id`. */
    readonly path: string,
    /** What it was when the move was first made. */
    readonly value: unknown,
  ) {}
}

export interface Action {
  tool: string;
  /** Set for one of GABS's common tools. */
  role?: ToolRole;
  args: JsonObject;
  /** What it is for, where its arguments do not say. */
  purpose?: string;
  /** The same arguments, with texts in the place of points. */
  named?: JsonObject;
  /** Of a game's own tool. */
  schema?: JsonObject;
}

export interface Move extends Action {
  /** Unique within its sequence, and kept as that is shrunk. */
  id: number;
  /** The moves that this one call stands for. */
  parts?: Move[];
  /** The engine ran frames of its own as the call ended, or the picture's size changed, so a replay must end a call here too. */
  endsCall?: boolean;
  /** It is written as a step of its own. */
  isSeparate?: boolean;
}

/** What is known of each move of one launch, by its id. */
export type Footprints = Map<
  number,
  { from: string; to?: string; wasRefused?: boolean; leavesScreen?: boolean }
>;

/** Time in which something that a move began may go wrong. */
export const PAUSE = 'sleep';

/** What is being done, apart from how. For input that is the key or the text; for any other tool, the tool. */
export function purposeOf({ tool, role, args, purpose }: Action): string {
  if (purpose) return purpose;
  return role === 'key' || role === 'action' || role === 'mouse'
    ? `${tool} ${args.key ?? args.action ?? args.text ?? ''}`
    : tool;
}

/** How long a move may take: frames that are drawn in software take a while. */
export const timeoutOf = ({ args }: Action, patienceSeconds: number): number =>
  patienceSeconds + Math.floor((Number(args.frames) || 0) / 60);

/** A copy with each reference and each plain value passed through `change`. */
export function mapValues(value: unknown, change: (leaf: unknown) => unknown): unknown {
  if (Array.isArray(value)) return value.map((item) => mapValues(item, change));
  if (value instanceof Reference || !isObject(value)) return change(value);
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, mapValues(item, change)]));
}

export function valuesIn(value: unknown): unknown[] {
  const found: unknown[] = [];
  mapValues(value, (leaf) => found.push(leaf));
  return found;
}

export const referencesIn = ({ args }: Action): Reference[] =>
  valuesIn(args).filter((leaf) => leaf instanceof Reference);

export const plainValue = (leaf: unknown): unknown => (leaf instanceof Reference ? leaf.value : leaf);

/** The same moves, where one that referred to a move that has gone uses the value that it had. */
export function withoutLostReferences(moves: Move[]): Move[] {
  const ids = new Set(moves.map(({ id }) => id));
  const mend = (leaf: unknown): unknown =>
    leaf instanceof Reference && !ids.has(leaf.from) ? leaf.value : leaf;
  return moves.map((move) => ({ ...move, args: mapValues(move.args, mend) as JsonObject }));
}

/** A move as it stands in a scenario. `nameOf` gives the name under which a move's result is saved, if it is. */
export function stepOf({ id, tool, args }: Move, nameOf: (id: number) => string | undefined): JsonObject {
  if (tool === PAUSE) return { sleep: args.seconds };

  const written = mapValues(args, (leaf) => {
    if (leaf instanceof Reference) return `\${${nameOf(leaf.from)}${leaf.path}}`;
    return typeof leaf === 'string' ? asStepText(leaf) : leaf;
  });
  const save = nameOf(id);
  return {
    tool,
    ...(Object.keys(args).length > 0 && { arguments: written }),
    ...(save && { save }),
    mayFail: true,
  };
}
