import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { fileURLToPath } from 'node:url';
import { atMost } from '../../../base/waiting.ts';
import { type Bitmap, windowGone } from '../window.ts';
import { answers } from './answers.ts';
import { copyWindow } from './copy.ts';

const ANSWER_MS = 500;
const PRINT_MS = 5000;

let printer: ChildProcess | undefined;
let lastPrint: Promise<unknown> = Promise.resolve();

function startPrinter(): ChildProcess {
  const script = fileURLToPath(new URL('./window-printer.js', import.meta.url));
  const child = spawn(process.execPath, [script], {
    stdio: ['ignore', 'ignore', 'ignore', 'ipc'],
    serialization: 'advanced',
    windowsHide: true,
  });
  child.on('error', () => {}).unref();
  child.channel?.unref();
  return child;
}

async function print(window: number): Promise<Bitmap | undefined> {
  if (!printer?.connected) printer = startPrinter();
  const child = printer;
  const reply = await atMost(PRINT_MS, [], (signal) => {
    child.send(window);
    return once(child, 'message', { signal });
  }).catch(() => undefined);
  if (reply) return reply[0].bitmap;

  child.kill();
  printer = undefined;
  return undefined;
}

const isBlack = ({ bgrx }: Bitmap): boolean => !bgrx.some((byte, index) => byte !== 0 && index % 4 !== 3);

export async function capture(window: number): Promise<Bitmap> {
  const printing = lastPrint.then(async () =>
    (await answers(window, ANSWER_MS)) ? print(window) : undefined,
  );
  lastPrint = printing.catch(() => {});
  const printed = await printing;

  const bitmap = printed && !isBlack(printed) ? printed : (copyWindow(window, 'blit') ?? printed);
  if (!bitmap) throw windowGone();
  return bitmap;
}
