import { Client, StreamableHTTPClientTransport } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { expect, onTestFinished } from 'vitest';
import { serveHttp } from './http.ts';
import { eventually, GABS, type Json } from './world.ts';

export const NEW = '2026-07-28';
export const OLD = '2025-11-25';

/** The SDK's second client, held to one revision. Without `url`, it spawns its own server. */
export async function connect(world, revision: string, url?: string, name = 'test') {
  const client = new Client(
    { name, version: '1' },
    revision === NEW ? { versionNegotiation: { mode: { pin: NEW } } } : {},
  );
  const notices: Json[] = [];
  for (const kind of ['tools/list_changed', 'resources/list_changed', 'resources/updated'] as const)
    client.setNotificationHandler(
      `notifications/${kind}`,
      ({ params }: Json) => void notices.push(params?.uri ?? kind),
    );

  const transport = url
    ? new StreamableHTTPClientTransport(new URL(url))
    : new StdioClientTransport({
        command: process.execPath,
        args: [GABS, 'server'],
        env: world.env,
        stderr: 'ignore',
      });
  await client.connect(transport);
  onTestFinished(() => client.close());
  expect(client.getNegotiatedProtocolVersion()).toBe(revision);

  const raw = (tool: string, args: Json = {}, options?: Json): Promise<Json> =>
    client.callTool({ name: tool, arguments: args }, options);
  async function ok(tool: string, args: Json = {}): Promise<Json> {
    const { isError, content, structuredContent } = await raw(tool, args);
    expect(isError ?? false, content[0].text).toBe(false);
    return structuredContent;
  }
  return { client, transport, notices, raw, ok };
}

export async function connectOver(world, revision: string, transport: string) {
  return connect(world, revision, transport === 'HTTP' ? (await serveHttp(world)).url : undefined);
}

/** A `gabs server` that is spoken to in bare messages, one a line or each after a Content-Length. */
export function bareServer(world, { framed = false, args = [] as string[] } = {}) {
  const server = world.gabs(['server', ...args]);
  let lastId = -1;

  function send(message: object) {
    const json = JSON.stringify({ jsonrpc: '2.0', ...message });
    server.child.stdin.write(
      framed ? `Content-Length: ${Buffer.byteLength(json)}\r\n\r\n${json}` : `${json}\n`,
    );
  }

  function received(): Json[] {
    if (!framed)
      return server.output.stdout
        .split('\n')
        .slice(0, -1)
        .map((line) => JSON.parse(line));

    const messages: Json[] = [];
    for (let rest = Buffer.from(server.output.stdout); rest.length > 0; ) {
      const [header, length] = /^Content-Length: (\d+)\r\n\r\n/.exec(rest.toString('latin1', 0, 40)) ?? [''];
      messages.push(JSON.parse(rest.toString('utf8', header.length, header.length + Number(length))));
      rest = rest.subarray(header.length + Number(length));
    }
    return messages;
  }

  function request(method: string, params: object = {}): Promise<Json> {
    const id = ++lastId;
    send({ id, method, params });
    return eventually(
      () => received().find((message) => message.id === id) ?? expect.fail(`No reply to ${method}.`),
    );
  }

  const call = async (name: string, args: object = {}) =>
    (await request('tools/call', { name, arguments: args })).result;
  const initialize = (name: string) =>
    request('initialize', {
      protocolVersion: '2024-11-05',
      capabilities: {},
      clientInfo: { name, version: '1' },
    });
  return { ...server, send, received, request, call, initialize, lastId: () => lastId };
}
