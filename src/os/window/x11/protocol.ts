/** The requests that GABS makes, with their replies as the x11 package gives them. */
export interface Replies {
  InternAtom: number;
  QueryTree: { children: number[] };
  GetWindowAttributes: { mapState: number; klass: number; overrideRedirect: number; allEventMasks: number };
  GetGeometry: { xPos: number; yPos: number; width: number; height: number; borderWidth: number };
  GetProperty: { type: number; data: Buffer };
  TranslateCoordinates: { child: number; destX: number; destY: number };
  GetImage: { depth: number; data: Buffer };
  GetInputFocus: { focus: number };
  QueryPointer: { keyMask: number; rootX: number; rootY: number };
  GetKeyboardMapping: number[][];
  GrabKeyboard: number;
  GrabPointer: number;
}

/** Requests that have no reply. */
export type Order =
  | 'ChangeKeyboardMapping'
  | 'ChangeWindowAttributes'
  | 'CreateGC'
  | 'CreateWindow'
  | 'FreeGC'
  | 'FreePixmap'
  | 'GrabServer'
  | 'PolyFillRectangle'
  | 'SendClientMessage'
  | 'SendEvent'
  | 'SetInputFocus'
  | 'UngrabServer';

export type Callback<T> = (error: Error | null | undefined, value: T) => boolean;

export interface Extensions {
  res: { QueryClientIds(specs: object[], done: Callback<{ client: number; value: number[] }[]>): void };
  xtest: { FakeInput(type: number, detail: number, time: 0, root: number, x: number, y: number): void };
  composite: {
    RedirectWindow(window: number, automatic: 0): void;
    UnredirectWindow(window: number): void;
    NameWindowPixmap(window: number, pixmap: number): void;
  };
}

export const EVENT = {
  KeyPress: 2,
  KeyRelease: 3,
  ButtonPress: 4,
  ButtonRelease: 5,
  MotionNotify: 6,
} as const;
export const SUBSTRUCTURE_NOTIFY = 1 << 19;
export const SUBSTRUCTURE_REDIRECT = 1 << 20;
export const VIEWABLE = 2;
export const INPUT_ONLY = 2;
