import { expect } from 'vitest';
import { eventually } from './world.ts';

/** `gabs server http` on a free loopback port. */
export async function serveHttp(world) {
  const server = world.gabs(['server', 'http', '--addr', '127.0.0.1:0']);
  await eventually(() => expect(server.output.stderr).toContain('/mcp'));
  return { ...server, url: /http:[^"]+/.exec(server.output.stderr)?.[0] as string };
}
