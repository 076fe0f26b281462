import { describe, expect, test } from 'vitest';
import { hasInteropData, validate, validateReceived } from '../support/interop-data.ts';
import { frame } from '../support/raw-client.ts';
import { joinDemo, TOUR } from './start.ts';

describe.skipIf(!hasInteropData)('the official GABP schemas', () => {
  test('accept every kind of message the demo game sends', async () => {
    const game = await joinDemo();
    const { methods, events, resources } = game.welcome.capabilities;

    await game.request('tools/list');
    await game.call('time/step', { ticks: 100 });
    for (const [name, args] of Object.entries(TOUR)) await game.call(name, args);

    await game.call('level/load');
    await game.request('attention/current');
    await game.call('objects/place', { kind: 'steel', x: 16, y: 16, w: 4 });
    const { attention } = await game.request('attention/current');
    for (const attentionId of ['other', attention.attentionId])
      await game.request('attention/ack', { attentionId });

    await game.state();
    await game.request('state/set', { updates: { skills: { builder: 9 } } });
    await game.request('resources/list');
    for (const uri of resources) await game.request('resources/read', { uri });
    await game.request('events/unsubscribe', { channels: events });

    game.socket.write(frame('{oops'));
    await expect(game.hello('wrong')).rejects.toThrow('Wrong token');
    await expect(game.call('editor/apply', { edits: [{ op: 'delete', uid: 999 }] })).rejects.toThrow(
      'Edit 0',
    );

    const seen = game.received.flatMap(({ method, message }) => method ?? message.channel ?? []);
    expect(new Set(seen)).toEqual(new Set([...methods, ...events]));
    expect(validateReceived(game.received)).toEqual([]);
  });

  test('reject what is wrong, also behind a reference', () => {
    const reply = {
      v: 'gabp/1',
      id: crypto.randomUUID(),
      type: 'response',
      result: { tools: [{ name: 'a/b' }] },
    };

    expect(validate('methods/tools.list.response.json', reply).join()).toContain('inputSchema');
    expect(validate('envelope.schema.json', { ...reply, id: '1' }).join()).toContain('uuid');
  });
});
