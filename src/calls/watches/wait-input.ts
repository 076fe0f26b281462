import * as z from 'zod';
import { GabsError } from '../../base/errors.ts';
import type { JsonObject } from '../../base/json.ts';
import { STATUSES } from '../../session/lifecycle/status.ts';
import { jsonObject, optionalGameId } from '../tool.ts';

const KINDS = ['event', 'tool', 'state', 'log', 'status'] as const;

export const waitInput = z.strictObject({
  gameId: optionalGameId,
  event: z.string().min(1).optional().describe('Channel glob; looks back to your last game call'),
  tool: z.string().min(1).optional().describe('A game tool to poll'),
  arguments: jsonObject.optional(),
  state: z.boolean().optional(),
  log: z.string().min(1).optional().describe('Text in a line of output'),
  status: z.string().optional().describe('connected, running or stopped'),
  until: z.string().optional().describe('JMESPath on the payload, result or state'),
  select: z.string().optional(),
  timeout: z.number().optional().describe('Seconds, default 30'),
  cursor: z.int().min(0).optional(),
});

/** Checks what can be checked without a game. Values that are not known yet may be any type. */
export function assertWaitable(args: JsonObject): void {
  const kinds = KINDS.filter((kind) => args[kind] !== undefined && args[kind] !== false);
  const [kind] = kinds;
  const refuse = (message: string): GabsError => new GabsError('invalid_argument', message);

  if (kinds.length !== 1)
    throw refuse(
      `A wait takes exactly one of ${KINDS.join(', ')}; this has ${kinds.join(' and ') || 'none'}.`,
    );
  if (args.arguments && kind !== 'tool') throw refuse('"arguments" goes with "tool".');
  if (args.until === '') throw refuse('"until" is empty. Write a condition, or leave it out.');
  if (kind === 'state' && !args.until)
    throw refuse('A wait on the state needs "until", such as saved >= `1`.');
  if (args.until && (kind === 'log' || kind === 'status'))
    throw refuse(`"until" does not apply to "${kind}".`);
  if (args.cursor !== undefined && kind !== 'event' && kind !== 'log')
    throw refuse('"cursor" goes with "event" or "log".');
  if (
    typeof args.status === 'string' &&
    !args.status.includes('${') &&
    !STATUSES.includes(args.status.toLowerCase() as never)
  ) {
    throw refuse(`"status" must be one of ${STATUSES.join(', ')}.`);
  }
}
