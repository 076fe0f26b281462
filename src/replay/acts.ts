// Joins an engine's journal and the trace into one list of all that was done to the game.

import type { CallRecord } from '../trace/trace-format.ts';
import type { JournalEvent, JournalLine } from './journal.ts';

export interface Input {
  /** Its line in the journal. */
  order: number;
  frame: number;
  late: boolean;
  event: JournalEvent;
}

export interface Act {
  /** Its place among the journal's lines. */
  order: number;
  from: number;
  to: number;
  /** Nothing for input that was no call's, and for a call that never entered the trace. */
  call?: CallRecord;
  /** What the call asked of the engine: inputs and frames, or code to run. Nothing if it left no mark there. */
  asked?: 'plan' | 'code';
  inputs: Input[];
  /** It never ended. */
  isOpen?: boolean;
  /** Other input came while it ran, or frames ran between its parts, so the call alone would not repeat it. */
  isMixed?: boolean;
  /** The line of the journal that has its print. */
  endLine?: number;
}

function journalActs(lines: JournalLine[], lastFrame: number): { acts: Act[]; byId: Map<string, Act> } {
  const acts: Act[] = [];
  const byId = new Map<string, Act>();
  const open = new Set<Act>();
  const mix = (): void => {
    for (const act of open) act.isMixed = true;
  };

  for (const [order, { frame, begin, end, name, event, outside, late = false }] of lines.entries()) {
    if (begin) {
      const asked = name === 'driver/run' ? 'plan' : 'code';
      const act = byId.get(begin) ?? { order, from: frame, to: frame, asked, inputs: [] };
      if (!byId.has(begin)) acts.push(act);
      byId.set(begin, act);
      act.isMixed ||= act.to !== frame || acts.at(-1) !== act;
      open.add(act);
      if (open.size > 1) mix();
    } else if (end) {
      const act = byId.get(end) as Act;
      Object.assign(act, { to: frame, endLine: order });
      open.delete(act);
    } else if (event) {
      const own = outside || open.size > 1 ? undefined : [...open].find(({ asked }) => asked === 'plan');
      const input = { order, frame, late, event };
      if (own) own.inputs.push(input);
      else acts.push({ order, from: frame, to: frame, inputs: [input] });
      if (!own) mix();
    }
  }
  for (const act of open) Object.assign(act, { to: Math.max(act.from, lastFrame), isOpen: true });
  return { acts, byId };
}

/** In the order in which they began. */
export function actsOf(lines: JournalLine[], calls: CallRecord[], lastFrame: number): Act[] {
  const { acts, byId } = journalActs(lines, lastFrame);
  let order = 0;
  for (const call of calls) {
    const known = byId.get(call.id ?? '');
    if (known) known.call = call;
    order = Math.max(order, known?.order ?? 0);
    if (!known && call.frame !== undefined)
      acts.push({ order: order + 0.5, from: call.frame, to: call.frame, call, inputs: [] });
  }
  return acts.sort((a, b) => a.from - b.from || a.order - b.order);
}
