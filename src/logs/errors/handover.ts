import { join } from 'node:path';
import * as z from 'zod';
import { toJson } from '../../base/json.ts';
import type { GameLogs } from '../game-logs.ts';
import type { Positions } from '../log-file.ts';
import { positionsSchema, readAdvisory, writeAdvisory } from '../record.ts';

// Each `gabs call` is a GABS of its own. It should tell of the errors since the last one, and not again of all.

/** A GABS that joins a game looks back no further than this. */
const BACKLOG_BYTES = 512 * 1024;

const schema = z.object({ launchId: z.string(), positions: positionsSchema });
const pathOf = ({ place }: GameLogs): string => join(place.folder, 'errors-reported.json');

function reported(logs: GameLogs): Positions {
  const stored = readAdvisory(pathOf(logs), schema);
  return stored?.launchId === logs.scope.launchId ? stored.positions : {};
}

/** Records that some caller has been told of every error before these positions. */
export function noteReported(logs: GameLogs, positions: Positions): void {
  if (toJson(positions) !== toJson(reported(logs)))
    writeAdvisory(pathOf(logs), { launchId: logs.scope.launchId, positions });
}

export function firstUnreported(logs: GameLogs): Positions {
  const positions = { ...reported(logs) };
  for (const file of logs.files) {
    const earliest = file.align(file.end - BACKLOG_BYTES);
    if (logs.offsetIn(file, positions) < earliest) positions[file.path] = file.position(earliest);
  }
  return positions;
}
