import type { Game } from '../game/game.ts';
import { capture } from '../screen/capture.ts';
import { LEGEND, textMap } from '../screen/text-map.ts';

interface Resource {
  listing: { uri: string; name: string; description: string; mimeType: string };
  encoding: 'utf-8' | 'base64';
  read(game: Game): string | Promise<string>;
}

export const RESOURCES: Resource[] = [
  {
    listing: {
      uri: 'gabp://game/level',
      name: 'Level',
      description: 'The current level with its edits',
      mimeType: 'application/json',
    },
    encoding: 'utf-8',
    read: ({ play, objects }: Game): string => JSON.stringify({ ...play.level, objects: objects.all() }),
  },
  {
    listing: { uri: 'gabp://game/map', name: 'Map', description: LEGEND, mimeType: 'text/plain' },
    encoding: 'utf-8',
    read: ({ play }: Game): string => textMap(play),
  },
  {
    listing: {
      uri: 'gabp://game/screen.png',
      name: 'Screen',
      description: 'A screenshot',
      mimeType: 'image/png',
    },
    encoding: 'base64',
    read: ({ play }: Game): Promise<string> => capture(play),
  },
];
