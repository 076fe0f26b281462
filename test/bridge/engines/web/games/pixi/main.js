import { Application, Container, Graphics, Text } from './node_modules/pixi.js/dist/pixi.mjs';

const app = new Application();
await app.init({ width: 320, height: 180, resolution: 2, background: '#204060' });
document.body.append(app.canvas);

let coins = 0;
const label = new Text({ text: 'Coins 0', style: { fontSize: 14, fill: 'white' } });
const coin = new Graphics({ label: 'coin' }).circle(0, 0, 8).fill('gold');
coin.position.set(40 + Math.random() * 40, 140);

const button = new Container({ label: 'buy', x: 200, y: 100, eventMode: 'static' });
button.addChild(
  new Graphics().rect(0, 0, 80, 24).fill('green'),
  new Text({ text: 'Buy', style: { fontSize: 14 } }),
);
button.on('pointertap', () => {
  label.text = `Coins ${++coins}`;
});

app.stage.addChild(label, coin, button);
app.ticker.add(({ deltaTime }) => {
  coin.x += deltaTime;
});
