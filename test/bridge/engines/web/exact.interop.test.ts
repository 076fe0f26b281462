import { readFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import sharp from 'sharp';
import { describe, expect, test } from 'vitest';
import { hasChrome, page, playWeb } from '../../../support/web.ts';

const pixel = async (png: Buffer) => [...(await sharp(png).removeAlpha().raw().toBuffer()).subarray(0, 3)];

describe.skipIf(!hasChrome)('time in a page', () => {
  test('timers, promises, dates and CSS animations follow the frames', async () => {
    const { value, step } = await playWeb(
      page(
        `const log = []; let frames = 0, ticks = 0, nested = 0;
const began = Date.now(), box = document.querySelector('div');
const note = (what) => log.push(frames + ' ' + what);
(function loop() { requestAnimationFrame(() => { frames++; loop(); }); })();
setInterval(() => ticks++, 100);
setTimeout(() => Promise.resolve().then(() => {}).then(() => note('promise')), 45);
setTimeout(() => note('timer'), 45);
(function again() { nested++; setTimeout(again); })();
box.onanimationend = () => note('animation');
const spin = () => { const end = performance.now() + 5; while (performance.now() < end); return true; };`,
        '<style>@keyframes go { to { left: 600px } } div { position: absolute; left: 0; animation: go 1s linear forwards }</style><div>a</div>',
      ),
    );
    await sleep(300);
    expect(await value('[frames, ticks, box.offsetLeft]')).toEqual([0, 0, 0]);
    await step(30);
    await sleep(300);
    expect(await value('[frames, ticks, box.offsetLeft, new Date() - began]')).toEqual([30, 5, 300, 500]);
    expect(await value('nested')).toBeLessThan(140);
    await step(40);
    expect(await value('log')).toEqual(['2 promise', '2 timer', expect.stringMatching(/^6[01] animation$/)]);
    expect(await value('spin()')).toBe(true);
    expect(await value('await new Promise((done) => setTimeout(() => done(frames), 90))')).toBe(75);
  });

  test('a frame waits for what the last one began to load, but not for ever', async () => {
    const dot = await sharp({ create: { width: 2, height: 2, channels: 3, background: 'red' } })
      .png()
      .toBuffer();
    const { value, step, call } = await playWeb({
      ...page(`const got = {}; let frames = 0;
const note = (what) => () => { got[what] = frames; };
(function loop() { requestAnimationFrame(() => { if (++frames === 5) load(); loop(); }); })();
function load() {
  fetch('dot.png').then((reply) => reply.blob()).then(createImageBitmap).then(note('fetch'));
  Object.assign(new Image(), { onload: note('image'), src: 'dot.png?2' });
  indexedDB.open('a').onsuccess = note('database');
  const worker = new Worker('worker.js');
  worker.onmessage = ({ data }) => { note('worker')(); got.roll = data; };
  worker.postMessage(0);
  new ReadableStream().getReader().read();
}
addEventListener('keydown', (event) => { got.which = event.which; import('./late.js').then(note('import')); });`),
      'dot.png': dot,
      'worker.js': 'onmessage = () => setTimeout(() => postMessage(Math.random()), 200);',
      'late.js': 'export {};',
    });
    await step(50);
    await call('input/key', { key: 'ArrowLeft', frames: 20 });
    const got = await value('got');
    expect(got).toMatchObject({ fetch: 5, image: 5, database: 5, worker: 5, import: 50, which: 37 });
    // The page's own first roll, which it has not used.
    expect(got.roll).toBe(await value('Math.random()'));
  });

  test('WebGL draws into a texture in every frame, and on the screen in the last', async () => {
    const { value, step, picture } = await playWeb(
      page(
        `const gl = document.querySelector('canvas').getContext('webgl2');
const target = gl.createFramebuffer(), texture = gl.createTexture();
gl.bindTexture(gl.TEXTURE_2D, texture);
gl.texStorage2D(gl.TEXTURE_2D, 1, gl.RGBA8, 1, 1);
gl.bindFramebuffer(gl.FRAMEBUFFER, target);
gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, texture, 0);
let frames = 0;
const fill = (framebuffer, red) => { gl.bindFramebuffer(gl.FRAMEBUFFER, framebuffer); gl.clearColor(red / 255, 0, 0, 1); gl.clear(gl.COLOR_BUFFER_BIT); };
(function loop() { requestAnimationFrame(() => { if (++frames === 7) fill(target, 7); fill(null, frames); loop(); }); })();
function kept() { const bytes = new Uint8Array(4); gl.bindFramebuffer(gl.FRAMEBUFFER, target); gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, bytes); return bytes[0]; }`,
        '<canvas></canvas>',
      ),
    );
    await step(20);
    expect([await value('kept()'), await pixel(await picture())]).toEqual([7, [20, 0, 0]]);
    await step(200, 'frames === 90');
    expect(await pixel(await picture())).toEqual([90, 0, 0]);
  });

  test('a Web Audio sound has its name and lasts for its frames, and the game goes on to its next page', async () => {
    const { value, step, call, texts } = await playWeb({
      ...page(
        `const audio = new AudioContext(); let isOver = false;
const buffer = await audio.decodeAudioData(await (await fetch('beep.wav')).arrayBuffer());
function play() { const source = new AudioBufferSourceNode(audio, { buffer }); source.onended = () => { isOver = true; }; source.start(); }`,
        '<a href="next.html">Next</a>',
      ),
      'beep.wav': readFileSync(new URL('../../../conformance/games/web/beep.wav', import.meta.url)),
      'next.html':
        '<p>Wait</p><script>setTimeout(() => { document.body.textContent = "Level 2"; }, 500)</script>',
    });
    await value('play()');
    expect(await step(100, 'isOver')).toMatchObject({ frame: 30 });
    const { events } = await call('games_events', { channels: ['sound/played'] });
    expect(events.map(({ payload }) => payload)).toEqual([{ name: 'beep.wav', frame: 0 }]);

    await call('input/mouse', { text: 'Next' });
    expect(await texts()).toEqual(['Wait']);
    expect(await step(31)).toMatchObject({ frame: 67 });
    expect(await texts()).toEqual(['Level 2']);
  });
});
