export interface PlantedBug {
  /** Matches the message of its finding. */
  says: RegExp;
  /** The fewest moves that show it. */
  shortest: number;
}

export const PLANTED: Record<'mod' | 'godot' | 'love', PlantedBug[]> = {
  mod: [
    { says: /minimap/, shortest: 1 },
    { says: /exited with code 3/, shortest: 2 },
    { says: /did not answer/, shortest: 2 },
    { says: /disposed/, shortest: 3 },
    { says: /gold/, shortest: 3 },
    { says: /bounds of the party/, shortest: 5 },
  ],
  godot: [
    { says: /default options/, shortest: 2 },
    { says: /second wave/, shortest: 2 },
    { says: /empty magazine/, shortest: 3 },
    { says: /exited with code 3/, shortest: 4 },
  ],
  love: [
    { says: /music/, shortest: 1 },
    { says: /out of the map/, shortest: 2 },
    { says: /empty bag/, shortest: 3 },
    { says: /spent torch/, shortest: 5 },
  ],
};
