import sharp from 'sharp';
import { expect } from 'vitest';
import type { createWorld, Json } from './world.ts';

type Server = Awaited<ReturnType<ReturnType<typeof createWorld>['server']>>;

export interface Picture {
  width: number;
  height: number;
  png: Buffer;
  result: Json;
  /** As `rrggbb`. */
  at(x: number, y: number): string;
  /** The share of the pixels that have this colour. */
  share(colour: string): number;
}

export async function readPicture(png: Buffer, result: Json = {}): Promise<Picture> {
  const { data, info } = await sharp(png).removeAlpha().raw().toBuffer({ resolveWithObject: true });
  const colourOf = (pixel: number) => data.toString('hex', pixel * 3, pixel * 3 + 3);
  const pixels = info.width * info.height;
  return {
    width: info.width,
    height: info.height,
    png,
    result,
    at: (x, y) => colourOf(y * info.width + x),
    share(colour) {
      const wanted = Number.parseInt(colour, 16);
      let count = 0;
      for (let pixel = 0; pixel < pixels; pixel++) if (data.readUIntBE(pixel * 3, 3) === wanted) count++;
      return count / pixels;
    },
  };
}

/** The window's tools, as an MCP client calls them. */
export function windowOf(server: Server, gameId = 'g') {
  const input = (tool: string, args: object) => ({ gameId, tool: `window/${tool}`, arguments: args });

  async function capture(args: object = {}) {
    const { content, isError } = await server.raw('games_call_tool', input('capture', args));
    expect(isError ?? false, content[0].text).toBe(false);
    const image = content.find(({ type }: Json) => type === 'image');
    return readPicture(Buffer.from(image.data, 'base64'), JSON.parse(content[0].text));
  }

  return {
    capture,
    call: (tool: string, args: object = {}) => server.ok('games_call_tool', input(tool, args)),
    refused: (tool: string, args: object = {}) => server.fails('games_call_tool', input(tool, args)),
    /** Captures until the picture passes the test. */
    async shows(test: (picture: Picture) => boolean, args: object = {}) {
      let picture: Picture | undefined;
      const look = async () => {
        picture = await capture(args);
        return test(picture);
      };
      await expect.poll(look, { timeout: 60_000, interval: 200 }).toBe(true);
      return picture as Picture;
    },
  };
}
