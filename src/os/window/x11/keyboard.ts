import { GabsError } from '../../../base/errors.ts';
import { codesOf } from '../key-codes.ts';
import type { Connection } from './connection.ts';

const CAPS_LOCK = 2;
/** Set while a layout other than the first is chosen. */
const OTHER_LAYOUT = 0x6000;

/** The rows of a US keyboard, each with the keycode of its first key. */
const US_ROWS: [number, string][] = [
  [10, '1234567890-='],
  [24, 'qwertyuiop[]'],
  [38, "asdfghjkl;'`"],
  [51, '\\zxcvbnm,./'],
];

export interface Stroke {
  keycode: number;
  shifted: boolean;
}

function keysymOf(key: string): number {
  const point = key.codePointAt(0) ?? 0;
  return codesOf(key)?.keysym ?? (point < 0x100 ? point : 0x1000000 + point);
}

/** The display's keyboard as it is laid out now. */
export class Keyboard {
  /** Keycodes that the layout leaves unused, and the characters that they are lent to. */
  readonly #lent = new Map<string, number>();

  private constructor(
    private readonly x: Connection,
    private readonly rows: number[][],
    private readonly state: number,
  ) {}

  static async of(x: Connection): Promise<Keyboard> {
    const { min_keycode: first, max_keycode: last } = x.setup;
    const [rows, { keyMask }] = await Promise.all([
      x.ask('GetKeyboardMapping', first, last - first + 1),
      x.ask('QueryPointer', x.root),
    ]);
    return new Keyboard(x, rows, keyMask);
  }

  #find(key: string): Stroke | undefined {
    for (const level of [0, 1]) {
      const index = this.rows.findIndex((row) => row[level] === keysymOf(key));
      if (index !== -1)
        return { keycode: this.x.setup.min_keycode + index, shifted: level === 1 && !codesOf(key) };
    }
    return undefined;
  }

  key(key: string): Stroke {
    const stroke = this.#find(key);
    if (stroke) return stroke;
    // A layout for another script has no Latin letters, and a game then goes by the key's place.
    const row = US_ROWS.find(([, keys]) => key.length === 1 && keys.includes(key));
    if (row) return { keycode: row[0] + row[1].indexOf(key), shifted: false };
    throw new GabsError(
      'invalid_argument',
      `The keyboard's layout has no key "${key}". Text goes to window/type.`,
    );
  }

  /** What types the character; nothing if it needs a spare key and all are lent. */
  character(character: string, heedsLocks: boolean): Stroke | undefined {
    const state = heedsLocks ? this.state : 0;
    const stroke = state & OTHER_LAYOUT ? undefined : this.#find(character);
    const isLetter = character.toLowerCase() !== character.toUpperCase();
    const isFlipped = isLetter && (state & CAPS_LOCK) !== 0;
    if (stroke) return { ...stroke, shifted: stroke.shifted !== isFlipped };

    const keycode = this.#lent.get(character) ?? this.#lend(character);
    return keycode === undefined ? undefined : { keycode, shifted: false };
  }

  #lend(character: string): number | undefined {
    // Toolkits take the lowest keycode to mean no key.
    const spare = this.rows.flatMap((row, index) => (index > 0 && !row.some(Boolean) ? [index] : []));
    const index = spare[this.#lent.size];
    if (index === undefined) return undefined;
    const keycode = this.x.setup.min_keycode + index;
    this.x.order('ChangeKeyboardMapping', keycode, 2, [keysymOf(character), keysymOf(character)]);
    this.#lent.set(character, keycode);
    return keycode;
  }

  get hasLent(): boolean {
    return this.#lent.size > 0;
  }

  takeBack(): void {
    for (const keycode of this.#lent.values()) this.x.order('ChangeKeyboardMapping', keycode, 2, [0, 0]);
    this.#lent.clear();
  }
}
