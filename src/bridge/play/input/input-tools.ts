import type * as z from 'zod';
import type { JsonObject } from '../../../base/json.ts';
import { REPEATABLE } from '../../bridge.ts';
import { type CommonTool, commonTool } from '../common-tool.ts';
import { type Aimed, isNamed } from '../look/aim.ts';
import { itemOf } from '../look/things.ts';
import type { Player, Surface } from '../player.ts';
import { lookFor, measuring, shapeFor, window } from './arguments.ts';
import type { Device, Input } from './devices.ts';
import { impliedBy, outputFor, perform } from './perform.ts';
import { typedSecrets } from './secrets.ts';

/** The same arguments, with a lasting name in the place of each ref. */
export function withoutRefs(
  { ref, to, ...rest }: JsonObject,
  [start, end]: (Aimed | undefined)[],
): JsonObject {
  return {
    ...(ref !== undefined && start?.lasting),
    ...rest,
    ...(to !== undefined && { to: end?.lasting ?? to }),
  };
}

export const placeAndHit = (aimed: Aimed | undefined): JsonObject => ({
  ...aimed?.point,
  ...(aimed?.hit && { hit: { ...itemOf(aimed.hit, 100), at: [aimed.point.x, aimed.point.y] } }),
});

/** Where a drag ended, if the caller named a thing and so does not know. */
export const endOf = ({ to }: Input, end: Aimed | undefined): JsonObject =>
  to && end && isNamed(to) ? { to: end.point } : {};

/** What an input leaves down or lets go, with the arguments that undo it. */
export function heldBy({ holds }: Input, given: JsonObject): { what: string; release?: JsonObject }[] {
  const turn = holds && String(given[holds.field]).toLowerCase();
  if (!holds || (turn !== 'down' && turn !== 'up')) return [];
  const { to: _to, at: _at, look: _look, watch: _watch, film: _film, ...rest } = given;
  return [
    { what: holds.what, ...(turn === 'down' && { release: { ...rest, [holds.field]: 'up', look: 'none' } }) },
  ];
}

/** The tool that plays one device. */
export function deviceTool(surface: Surface, device: Device): CommonTool<Player> {
  const { role, description, input, output, isMeasured, read } = device;
  const name = `${surface.prefix}/${role}`;
  return commonTool({
    name,
    role,
    description,
    input: shapeFor(surface, {
      ...input.shape,
      look: lookFor(surface),
      ...(isMeasured && measuring),
      window,
    }),
    output: { ...output, ...outputFor(surface, isMeasured) },
    secrets: role === 'type' ? typedSecrets : undefined,
    implies: (given) => impliedBy(surface, given),
    holds: (args, given) => heldBy(read(args), given).map((held) => ({ ...held, tool: name })),
    async run(args, player: Player, call, given) {
      const { look, watch, film, window } = args as z.output<z.ZodObject<typeof measuring>> & JsonObject;
      const timed = { ...read(args), at: 0 };
      const stretch = { look, watch, film, window } as Parameters<typeof perform>[2];
      const { aims, result } = await perform(player, [timed], stretch, call);
      const own = aims.get(timed) ?? [];
      return {
        ...timed.says,
        ...placeAndHit(own[0]),
        ...endOf(timed, own[1]),
        ...result,
        [REPEATABLE]: own.some((aimed) => aimed?.lasting) ? withoutRefs(given, own) : undefined,
      };
    },
  });
}
