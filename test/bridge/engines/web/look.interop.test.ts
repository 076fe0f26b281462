import { describe, expect, test } from 'vitest';
import { hasChrome, page, playWeb } from '../../../support/web.ts';

const CANVAS = `<body style="margin:0"><canvas width="200" height="100" style="width:400px;height:400px;object-fit:contain"></canvas><script>
const canvas = document.querySelector('canvas'), context = canvas.getContext('2d');
let clicked;
(function draw() {
  context.fillStyle = '#fff'; context.fillRect(0, 0, 200, 100); context.fillStyle = '#000';
  context.save(); context.translate(150, 20); context.textAlign = 'center'; context.textBaseline = 'middle';
  context.fillText('Start', 1, 1); context.fillText('Start', 0, 0); context.restore();
  [...'Quit'].forEach((letter, index) => context.fillText(letter, 10 + 7 * index, 80));
  context.fillText('Under', 100, 80); context.fillRect(90, 60, 60, 30);
  requestAnimationFrame(draw);
})();
canvas.onclick = ({ offsetX, offsetY }) => { clicked = [offsetX / 2, (offsetY - 100) / 2]; };
</script>`;

describe.skipIf(!hasChrome)('looking at a page', () => {
  test("the DOM's controls are listed, and work as they do for a player", async () => {
    const { call, attempt, value, texts } = await playWeb(
      page(
        `const did = [];
document.querySelector('#card').addEventListener('click', () => did.push('card'));
bin.ondragover = (event) => event.preventDefault();
bin.ondrop = () => did.push('dropped');
document.querySelector('form').onsubmit = (event) => { event.preventDefault(); did.push(hero.value); };`,
        `<p>Gold: <b>100</b></p><form><input id="hero" placeholder="Name"></form><label><input type="checkbox" id="hard"> Hard</label>
<button disabled>Load</button><div id="card" style="width:90px"><div>Fireball</div></div><div draggable="true" style="width:90px">Sword</div>
<div id="bin" style="width:90px;height:40px">Bin</div><p style="display:none">Secret</p><dialog><button>Close</button></dialog>`,
      ),
    );
    const { items } = await call('screen/look');
    expect(items.map(({ role, text, name }) => `${role} ${text ?? name}`)).toEqual(
      expect.arrayContaining([
        'text Gold: 100',
        'field Name',
        'check Hard',
        'button Load',
        'button Fireball',
        'draggable Sword',
      ]),
    );
    expect(await texts()).not.toContain('Secret');
    expect(await attempt('input/mouse', { text: 'Load' })).toMatchObject({ reason: 'disabled' });

    await call('input/mouse', { path: '#hero' });
    await call('input/type', { text: 'Zoë!x\b\n' });
    await call('input/mouse', { text: 'Hard' });
    await call('input/mouse', { text: 'Fireball' });
    await call('input/mouse', { text: 'Sword', to: { text: 'Bin' } });
    expect(await value('[hard.checked, ...did]')).toEqual([true, 'Zoë!', 'card', 'dropped']);

    await value('document.querySelector("dialog").showModal()');
    for (const text of ['Fireball', 'Bin'])
      expect(await attempt('input/mouse', { text })).toMatchObject({ reason: 'covered' });
  });

  test('text on a letterboxed canvas in a scaled frame is read, and clicked where it is', async () => {
    const frame =
      '<iframe src="game.html" style="border:8px solid;margin:20px;width:400px;height:400px;transform:scale(.5);transform-origin:0 0"></iframe>';
    const { call, value, texts, step, attempt } = await playWeb({ 'index.html': frame, 'game.html': CANVAS });
    await step(5);
    expect(await texts()).toEqual(['Start', 'Quit']);
    expect(await attempt('input/mouse', { text: 'Under' })).toMatchObject({ reason: 'covered' });

    await call('input/mouse', { text: 'Start' });
    const [x, y] = await value('clicked');
    expect(Math.hypot(x - 150, y - 20)).toBeLessThan(3);

    await value(
      'document.body.insertAdjacentHTML("beforeend", "<div style=\'position:fixed;inset:0\'></div>")',
    );
    expect(await attempt('input/mouse', { text: 'Start' })).toMatchObject({ reason: 'covered' });
  });
});
