/** The ways in which one engine's common tools differ from another's. */
export interface Dialect {
  /** The language of `script/eval`, `until` and `watch`. */
  language: string;
  /** What such code can see, as a sentence. */
  scope: string;
  /**
   * The engine's own names for those of `NAMED_KEYS` that it has. A character key goes by the
   * character that it types without Shift on a US keyboard.
   */
  keys: Readonly<Record<string, string>>;
  /**
   * What `frames` measures. With `press`, each press lasts that long, text takes a frame for each
   * character, and a move takes none. With `gesture`, the whole of any gesture lasts that long.
   */
  framesOf: 'press' | 'gesture';
  /** It has named input actions, and so `input/action`. */
  hasActions?: boolean;
  /** It can draw its collision shapes into a picture. */
  hasCollisions?: boolean;
}
