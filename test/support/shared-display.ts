import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createRequire } from 'node:module';
import { setTimeout as sleep } from 'node:timers/promises';
import { promisify } from 'node:util';
import { onTestFinished } from 'vitest';
import { eventually } from './raw-client.ts';

const KEYSYMS = { Enter: 0xff0d, ArrowLeft: 0xff51, ArrowRight: 0xff53, Space: 0x20 };

/** A display that GABS did not start, and so takes for the user's. */
export async function sharedDisplay() {
  const xvfb = spawn(
    'Xvfb',
    ['-displayfd', '1', '-screen', '0', '1600x1200x24', '-nolisten', 'tcp', '-noreset'],
    {
      stdio: ['ignore', 'pipe', 'ignore'],
    },
  );
  const [number] = await once(xvfb.stdout, 'data');
  const DISPLAY = `:${String(number).trim()}`;
  const { client, screen, min_keycode, max_keycode } = await promisify(
    createRequire(import.meta.url)('x11').createClient,
  )({
    display: DISPLAY,
  });
  client.on('error', () => {});
  // The package shares one table of atoms between displays.
  client.atoms = {};
  onTestFinished(async () => {
    client.terminate();
    xvfb.kill();
    await once(xvfb, 'exit');
  });
  client.WarpPointer(0, screen[0].root, 0, 0, 0, 0, 1590, 1190);

  const { root } = screen[0];
  const ask = (name: string, ...args: unknown[]) => promisify(client[name].bind(client))(...args);
  const xtest = await ask('require', 'xtest');
  const keymap: number[][] = await ask('GetKeyboardMapping', min_keycode, max_keycode - min_keycode);
  // Godot asks to be told of a close only if these exist already, as they do under a window manager.
  const protocols = await ask('InternAtom', false, 'WM_PROTOCOLS');
  const deleteWindow = await ask('InternAtom', false, 'WM_DELETE_WINDOW');
  const fake = async (type: number, detail: number, x = 0, y = 0) => {
    xtest.FakeInput(type, detail, 0, root, x, y);
    await ask('GetInputFocus');
  };

  /** Real events, as from somebody at the one window that is shown. They last as long as a hand's would. */
  async function person([left, top] = [0, 0]) {
    const { id, xPos, yPos } = await eventually(async () => {
      const { children } = await ask('QueryTree', root);
      for (const id of children) {
        const geometry = await ask('GetGeometry', id);
        if (geometry.width > 100 && (await ask('GetWindowAttributes', id)).mapState === 2)
          return { id, ...geometry };
      }
      throw new Error('There is no window yet.');
    });
    client.SetInputFocus(id, 2);
    const hold = async ([down, up]: number[], detail: number, ms: number) => {
      await fake(down, detail);
      const began = Date.now();
      // A hand lets go when the window has gone.
      while (Date.now() - began < ms && (await ask('GetGeometry', id).catch(() => false))) await sleep(10);
      await fake(up, detail);
      await sleep(100);
    };
    const move = (x: number, y: number) =>
      fake(xtest.MotionNotify, 0, xPos + left + x, yPos + top + y).then(() => sleep(50));
    await sleep(300);

    return {
      move,
      key(name: string, ms = 100) {
        const keysym = KEYSYMS[name] ?? name.charCodeAt(0);
        const code = min_keycode + keymap.findIndex((symbols) => symbols[0] === keysym);
        return hold([xtest.KeyPress, xtest.KeyRelease], code, ms);
      },
      click: (x: number, y: number, button = 1) =>
        move(x, y).then(() => hold([xtest.ButtonPress, xtest.ButtonRelease], button, 100)),
      /** As a window manager asks. */
      async close() {
        const message = Buffer.alloc(32);
        message.writeUInt16LE(33 + (32 << 8));
        message.writeUInt32LE(id, 4);
        message.writeUInt32LE(protocols, 8);
        message.writeUInt32LE(deleteWindow, 12);
        client.SendEvent(id, false, 0, message);
        await ask('GetInputFocus');
      },
    };
  }

  return {
    env: { DISPLAY },
    person,
    async pointer() {
      const { rootX, rootY } = await promisify(client.QueryPointer.bind(client))(screen[0].root);
      return [rootX, rootY];
    },
  };
}
