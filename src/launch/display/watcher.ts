import { closeSync, writeSync } from 'node:fs';
import { messageOf } from '../../base/errors.ts';
import { toJson } from '../../base/json.ts';
import { withXvfb } from '../../os/display/xvfb.ts';
import type { Place } from './lifetime.ts';

// A program of its own, so that a virtual display ends with its game whether or not a GABS is running.
// It prints the display's address, and closes its output.

const [xvfb = '', launchId = '', placeJson = ''] = process.argv.slice(2);
const place: Place = JSON.parse(placeJson);

await withXvfb(xvfb, place.folder, async (address, ended) => {
  writeSync(1, toJson(address));
  closeSync(1);
  const { untilGameEnds } = await import('./lifetime.ts');
  await untilGameEnds(place, launchId, ended);
}).catch((error: unknown) => {
  process.stderr.write(`${messageOf(error)}\n`);
  process.exitCode = 1;
});
