import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createRequire } from 'node:module';
import { promisify } from 'node:util';
import { onTestFinished } from 'vitest';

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
  const { client, screen } = await promisify(createRequire(import.meta.url)('x11').createClient)({
    display: DISPLAY,
  });
  client.on('error', () => {});
  onTestFinished(async () => {
    client.terminate();
    xvfb.kill();
    await once(xvfb, 'exit');
  });
  client.WarpPointer(0, screen[0].root, 0, 0, 0, 0, 1590, 1190);

  return {
    env: { DISPLAY },
    async pointer() {
      const { rootX, rootY } = await promisify(client.QueryPointer.bind(client))(screen[0].root);
      return [rootX, rootY];
    },
  };
}
