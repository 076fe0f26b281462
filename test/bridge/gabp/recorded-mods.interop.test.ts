import { readdirSync, readFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { describe, expect, onTestFinished, test } from 'vitest';
import { hasInteropData, interopPath, validate } from '../../support/interop-data.ts';
import { frame } from '../../support/raw-client.ts';
import { createWorld, freePort, type Json, mod, playing } from '../../support/world.ts';

/** A mod in this process, which answers each request with the texts that `answer` returns. */
async function attachTo(answer: (request: Json) => string[]) {
  const port = await freePort();
  const listener = createServer((socket) => {
    let unread = '';
    socket
      .on('error', () => {})
      .setEncoding('utf8')
      .on('data', (text) => {
        unread += text;
        for (
          let head = /^Content-Length: (\d+).*?\r\n\r\n/s.exec(unread);
          head && unread.length >= head[0].length + Number(head[1]);
          head = /^Content-Length: (\d+).*?\r\n\r\n/s.exec(unread)
        ) {
          const end = head[0].length + Number(head[1]);
          for (const body of answer(JSON.parse(unread.slice(head[0].length, end)))) socket.write(frame(body));
          unread = unread.slice(end);
        }
      });
  }).listen(port, '127.0.0.1');
  onTestFinished(() => void listener.close());
  return createWorld({ g: { launchMode: 'Attach', bridge: { port } } }).server();
}

const exactly = (text: string) => JSON.parse(text.replace(/:(\d{16,})([,}])/g, ':"$1"$2'));

describe.skipIf(!hasInteropData)("other projects' data", () => {
  test("Lib.GAB's transcript: every recorded tool call gives the agent what the mod said", async () => {
    // Kept as text, since it holds integers that a double would round.
    const lines = readFileSync(interopPath('libgab-transcript.jsonl'), 'utf8')
      .trim()
      .split('\n')
      .map((line) => {
        const text = line.slice(line.indexOf('"message":') + 10, line.lastIndexOf('}'));
        return { text, message: exactly(text) };
      });
    const exchanges = lines.flatMap(({ message }, index) => {
      if (message.type !== 'request') return [];
      const at = lines.findIndex(
        (line) => line.message.type === 'response' && line.message.id === message.id,
      );
      const events = lines.slice(index, at).filter((line) => line.message.type === 'event');
      return {
        request: message,
        reply: lines[at].message,
        texts: [...events, lines[at]].map(({ text }) => text),
      };
    });

    let script: Json[] = [];
    const { raw, ok } = await attachTo(({ id, method }) => {
      const { request, texts } = [...script, ...exchanges].find(
        (exchange) => exchange.request.method === method,
      );
      return texts.map((text) => text.replace(request.id, id));
    });
    expect(await ok('games_connect', { gameId: 'g' })).toMatchObject({
      toolCount: 22,
      protocol: { app: { name: 'LibGabDemo' } },
    });

    const calls = exchanges.filter(({ request }) => request.method === 'tools/call' && request.params?.name);
    expect(calls.length).toBeGreaterThan(45);
    for (const exchange of calls) {
      script = [exchange];
      const { name, parameters, arguments: args } = exchange.request.params;
      const {
        isError = false,
        structuredContent: { _gabs, ...value },
      } = await raw('games_call_tool', { tool: name, arguments: parameters ?? args });
      const { result, error } = exchange.reply;

      if (error)
        expect(value, name).toMatchObject(
          error.code === -31002 ? { code: 'tool_not_found' } : { code: 'game_error', gabpCode: error.code },
        );
      else expect(value, name).toEqual(result?.constructor === Object ? result : { value: result });
      expect(isError, name).toBe(Boolean(error) || ['demo/soft_fail', 'demo/error_field'].includes(name));
    }

    const channels = (await ok('games_events', { cursor: 0 })).events.map(({ channel }) => channel);
    expect(new Set(channels)).toEqual(
      new Set(['attention/opened', 'attention/updated', 'demo/tick', 'demo.log']),
    );
  });

  test("all 123 of RimBridgeServer's tools are mirrored, and the SDK's client accepts the list", async () => {
    const { client, ok, started } = await playing(mod({ toolsFile: interopPath('rimbridge-tools.json') }), {
      exposeGameTools: true,
    });
    const mirrored = (await client.listTools()).tools.filter(({ name }) => name.startsWith('g_'));

    expect([started.toolCount, mirrored.length]).toEqual([123, 123]);
    for (const { name, inputSchema } of mirrored) {
      expect(name).toMatch(/^[\w-]{1,64}$/);
      for (const property of Object.values<Json>(inputSchema.properties ?? {}))
        expect(property.type === 'array' && !property.items).toBe(false);
      expect((await ok(name)).called.replace('/', '_')).toBe(name.slice(2));
    }
  });

  test('every valid GABP conformance message is read', async () => {
    const folder = interopPath('gabp', 'conformance', 'valid');
    const messages = readdirSync(folder).map((file) => JSON.parse(readFileSync(`${folder}/${file}`, 'utf8')));
    const resultWith = (key) => messages.find(({ result }) => result && key in result);
    const replies = {
      'session/hello': resultWith('agentId'),
      'tools/list': resultWith('tools'),
      'attention/current': resultWith('attention'),
      'attention/ack': resultWith('acknowledged'),
    };
    const failure = messages.find(({ error }) => error);
    const unasked = messages.filter(({ type }) => type !== 'response');
    expect(unasked.length + Object.keys(replies).length + 1).toBe(messages.length);

    const { capabilities } = replies['session/hello'].result;
    capabilities.methods = [...new Set([...capabilities.methods, 'attention/current', 'attention/ack'])];
    const { ok, fails } = await attachTo(({ id, method }) =>
      [...(method === 'state/get' ? unasked : []), { ...(replies[method] ?? failure), id }].map((message) =>
        JSON.stringify(message),
      ),
    );

    expect((await ok('games_connect', { gameId: 'g' })).toolCount).toBe(
      replies['tools/list'].result.tools.length,
    );
    expect((await ok('games_get_attention')).attention).toEqual(
      replies['attention/current'].result.attention,
    );
    const { currentAttention } = replies['attention/ack'].result;
    expect(await fails('games_ack_attention', { attentionId: 'any' })).toMatchObject({
      acknowledged: false,
      currentAttention,
    });
    expect((await fails('state/get')).code).toBe(
      failure.error.code === -32601 ? 'unsupported' : 'game_error',
    );
    expect((await ok('games_events')).events.map(({ payload }) => payload)).toEqual(
      unasked.filter(({ type }) => type === 'event').map(({ payload }) => payload),
    );
  });

  test('what we send in strict mode fits the official schemas', async () => {
    const resources = { 'gabp://game/a': { content: 1 } };
    const { ok, requests } = await playing(
      mod({ attention: 'events', state: { a: 1 }, resources }, { bridge: { strict: true } }),
    );
    await ok('games_ack_attention', { attentionId: (await ok('mod/raise'))._gabs.attention.attentionId });
    await ok('games_state', { components: ['a'], playerId: 'p' });
    await ok('games_state', { set: { a: 2 } });
    await ok('games_events', { unsubscribe: ['tick'] });
    await ok('games_read', { uri: 'gab://g/a' });

    const sent = await requests();
    expect(new Set(sent.map(({ method }) => method)).size).toBe(11);
    for (const request of sent) {
      expect([
        ...validate('envelope.schema.json', request),
        ...validate(`methods/${request.method.replace('/', '.')}.request.json`, request),
      ]).toEqual([]);
    }
  });
});
