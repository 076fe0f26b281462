import type { Request } from '../tool.ts';
import { renderer, sizeCap } from './reply.ts';

/** Room for the keys around a page's rows. */
const ENVELOPE_BYTES = 400;

export const pageBytes = (request: Request): number => Math.max(100, sizeCap(request) - ENVELOPE_BYTES);

/** As many rows as fit the size cap, and at least one. */
export function takePage<Item, Row>(items: Item[], toRow: (item: Item) => Row, request: Request): Row[] {
  const render = renderer(request);
  const rows: Row[] = [];
  let left = pageBytes(request);

  for (const item of items) {
    const row = toRow(item);
    // Measured at the depth it will have, since indentation counts.
    left -= Buffer.byteLength(render([[row]]));
    if (left < 0 && rows.length > 0) break;
    rows.push(row);
  }
  return rows;
}
