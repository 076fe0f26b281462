import { HEIGHT, WIDTH } from '../game/objects.ts';
import type { Play } from '../game/play.ts';
import { isAlive } from '../game/walkers.ts';
import { Refusal } from '../refusal.ts';
import { drawScore, drawWalker } from './figures.ts';
import { BACKDROP, drawGadget, drawGround } from './scenery.ts';

const CELL_PIXELS = 15;
const MAX_PENDING = 32;

export const PICTURE = { width: WIDTH * CELL_PIXELS, height: HEIGHT * CELL_PIXELS };

let pending = 0;

/** One unit is one cell. There is no text, because fonts differ between machines or are missing. */
function draw(play: Play): string {
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" width="${PICTURE.width}" height="${PICTURE.height}" viewBox="0 0 ${WIDTH} ${HEIGHT}">`,
    BACKDROP,
    ...play.ground.objects.all().map(drawGadget),
    drawGround(play.ground),
    ...play.walkers.filter(isAlive).map(drawWalker),
    drawScore(play),
    '</svg>',
  ].join('');
}

/** The level as it is at the moment of the call, as a base64 PNG. */
export async function capture(play: Play): Promise<string> {
  if (pending >= MAX_PENDING) {
    throw new Refusal(
      'unavailable',
      `${MAX_PENDING} screenshots are under way. Wait for them, then ask again.`,
    );
  }

  const svg = Buffer.from(draw(play));
  pending++;
  try {
    // Loading sharp takes longer than starting the rest of the game.
    const { default: sharp } = await import('sharp');
    const png = await sharp(svg).png({ palette: true, dither: 0, effort: 3 }).toBuffer();
    return png.toString('base64');
  } finally {
    pending--;
  }
}
