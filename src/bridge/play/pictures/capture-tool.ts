import * as z from 'zod';
import { type CommonTool, commonTool } from '../common-tool.ts';
import { shapeFor, window, x, y } from '../input/arguments.ts';
import type { Player, Surface } from '../player.ts';
import { fitPicture } from './picture.ts';
import { refsOverlay } from './refs.ts';

const side = z.number().min(1);

export const captureTool = (surface: Surface): CommonTool<Player> =>
  commonTool({
    name: surface.capture,
    role: 'capture',
    description: `Take a screenshot of the game. Its pixels are the coordinates that ${surface.prefix}/mouse takes, whatever the region and scale.`,
    isReadOnly: true,
    input: shapeFor(surface, {
      region: z.strictObject({ x, y, width: side, height: side }).optional().describe('Only this part.'),
      scale: z.number().min(0.05).max(16).optional().describe('Enlarges or shrinks the result.'),
      overlay: z
        .array(z.enum(['refs', 'collisions']))
        .optional()
        .describe(
          'Draws the refs of screen/look into it, or the collision shapes of an engine that has them.',
        ),
      window,
    }),
    output: {
      image: z.string(),
      width: z.int(),
      height: z.int(),
      ...(surface.isWindow ? { dialogs: z.array(z.unknown()).optional() } : { note: z.string().optional() }),
    },
    async run({ region, scale, overlay = [], window }, { driver, screen }: Player, { signal }) {
      const sight = overlay.includes('refs') ? await screen?.look(signal) : undefined;
      const taken = await driver.capture(
        { window, collisions: overlay.includes('collisions') || undefined },
        signal,
      );
      const picture = await fitPicture(taken.screen, { region, scale, overlay: sight && refsOverlay(sight) });
      return { ...picture, ...taken.more };
    },
  });
