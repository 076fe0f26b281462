// Stands in for the model APIs of Anthropic, OpenAI and Google. It answers each request that offers
// tools with the next call of a script, and then with text.

import { once } from 'node:events';
import { createServer } from 'node:http';

const anthropic = (call, n) => [
  {
    type: 'message_start',
    message: {
      id: `msg_${n}`,
      type: 'message',
      role: 'assistant',
      model: 'mock',
      content: [],
      usage: { input_tokens: 1, output_tokens: 1 },
    },
  },
  {
    type: 'content_block_start',
    index: 0,
    content_block: call
      ? { type: 'tool_use', id: `toolu_${n}`, name: `mcp__gabs__${call.tool}`, input: {} }
      : { type: 'text', text: '' },
  },
  {
    type: 'content_block_delta',
    index: 0,
    delta: call
      ? { type: 'input_json_delta', partial_json: JSON.stringify(call.arguments) }
      : { type: 'text_delta', text: 'Done.' },
  },
  { type: 'content_block_stop', index: 0 },
  {
    type: 'message_delta',
    delta: { stop_reason: call ? 'tool_use' : 'end_turn' },
    usage: { output_tokens: 1 },
  },
  { type: 'message_stop' },
];

const openai = (call, n) => [
  { type: 'response.created', response: { id: `resp_${n}` } },
  {
    type: 'response.output_item.done',
    item: call
      ? {
          type: 'function_call',
          call_id: `call_${n}`,
          namespace: 'mcp__gabs',
          name: call.tool,
          arguments: JSON.stringify(call.arguments),
        }
      : { type: 'message', role: 'assistant', content: [{ type: 'output_text', text: 'Done.' }] },
  },
  { type: 'response.completed', response: { id: `resp_${n}` } },
];

const google = (call) => {
  const part = call
    ? { functionCall: { name: `mcp_gabs_${call.tool}`, args: call.arguments } }
    : { text: 'Done.' };
  return [{ candidates: [{ content: { role: 'model', parts: [part] }, finishReason: 'STOP' }] }];
};

const APIS = [
  [/\/v1\/messages$/, anthropic],
  [/\/v1\/responses$/, openai],
  [/:streamGenerateContent$/, google],
];

/** `requests` has the body of each request that offered tools. The last holds the whole conversation. */
export async function serveModel(port, script) {
  const requests = [];
  const server = createServer(async (request, response) => {
    const text = Buffer.concat(await request.toArray()).toString();
    const [, answer] = APIS.find(([path]) => path.test(request.url.split('?')[0])) ?? [];
    if (!answer) return response.writeHead(404).end();

    const body = JSON.parse(text);
    const call = body.tools?.length > 0 ? script[requests.push(body) - 1] : undefined;
    response.writeHead(200, { 'content-type': 'text/event-stream' });
    for (const event of answer(call, requests.length))
      response.write(`${event.type ? `event: ${event.type}\n` : ''}data: ${JSON.stringify(event)}\n\n`);
    response.end();
  });
  await once(server.listen(port, '127.0.0.1'), 'listening');
  return { requests };
}
