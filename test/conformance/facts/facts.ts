/** What the suite must know of an engine, and of the conformance game as it is written there. */
export interface Facts {
  type: 'godot' | 'love' | 'luanti' | 'pygame' | 'web';
  isInstalled: boolean;
  target: string;
  env?: Record<string, string>;
  /** The file with the line marked FAULT. That of the pages has the same ending. */
  source: string;
  /** The file that is the project, if that is not its folder. */
  main?: string;
  bridge?: object;
  /** The engine whose released frames it keeps, if it has none of its own. */
  pacedAs?: string;
  /** GABS can scroll its lists. */
  scrolls?: boolean;
  /** The file in `${dataDir}` that holds what `probe.save` wrote, if it is not save.txt. */
  saveFile?: RegExp;
  /** Its window has more than the game, so it is met this far from the window's corner. */
  windowOffset?: [number, number];
  code: {
    join: string;
    statements: string;
    /** It fails in its second line. */
    failing: string;
    not: string;
    or: string;
  };
  /** An edit of `source` that makes `probe.x` grow twice as fast. */
  faster?: [from: string, to: string];
  /** Lines for the update in `source`, to go before `line`, which act once `probe.x` has passed 20. */
  at20?: { line: string; crash: string; quit?: string; chance: string };
}

export const LUA = {
  join: '..',
  statements: 'local two = 2\nreturn two * 3',
  failing: 'local two = 2\nprobe.nothing()',
  not: 'not ',
  or: 'or',
};
