interface KeyCodes {
  /** X11's. */
  keysym: number;
  /** Windows's virtual key. */
  virtualKey: number;
  /** Its scan code has the prefix E0. */
  isExtended?: boolean;
}

type Row = [keysym: number, virtualKey: number, isExtended?: true];

const series = (
  prefix: string,
  first: number,
  count: number,
  [keysym, virtualKey]: Row,
): Record<string, Row> =>
  Object.fromEntries(
    Array.from({ length: count }, (_, index) => [
      `${prefix}${first + index}`,
      [keysym + index, virtualKey + index],
    ]),
  );

const ROWS: Record<string, Row> = {
  ArrowLeft: [0xff51, 0x25, true],
  ArrowUp: [0xff52, 0x26, true],
  ArrowRight: [0xff53, 0x27, true],
  ArrowDown: [0xff54, 0x28, true],
  Home: [0xff50, 0x24, true],
  End: [0xff57, 0x23, true],
  PageUp: [0xff55, 0x21, true],
  PageDown: [0xff56, 0x22, true],
  Enter: [0xff0d, 0x0d],
  Escape: [0xff1b, 0x1b],
  Space: [0x20, 0x20],
  Tab: [0xff09, 0x09],
  Backspace: [0xff08, 0x08],
  Delete: [0xffff, 0x2e, true],
  Insert: [0xff63, 0x2d, true],
  CapsLock: [0xffe5, 0x14],
  NumLock: [0xff7f, 0x90, true],
  ScrollLock: [0xff14, 0x91],
  PrintScreen: [0xff61, 0x2c, true],
  Pause: [0xff13, 0x13],
  ContextMenu: [0xff67, 0x5d, true],
  Shift: [0xffe1, 0xa0],
  ShiftRight: [0xffe2, 0xa1],
  Control: [0xffe3, 0xa2],
  ControlRight: [0xffe4, 0xa3, true],
  Alt: [0xffe9, 0xa4],
  AltRight: [0xffea, 0xa5, true],
  Meta: [0xffeb, 0x5b, true],
  MetaRight: [0xffec, 0x5c, true],
  NumpadMultiply: [0xffaa, 0x6a],
  NumpadAdd: [0xffab, 0x6b],
  NumpadSubtract: [0xffad, 0x6d],
  NumpadDecimal: [0xffae, 0x6e],
  NumpadDivide: [0xffaf, 0x6f, true],
  NumpadEnter: [0xff8d, 0x0d, true],
  ...series('Numpad', 0, 10, [0xffb0, 0x60]),
  ...series('F', 1, 24, [0xffbe, 0x70]),
};

/** Nothing for a character, whose key depends on the layout. */
export function codesOf(key: string): KeyCodes | undefined {
  const row = ROWS[key];
  return row && { keysym: row[0], virtualKey: row[1], isExtended: row[2] };
}
