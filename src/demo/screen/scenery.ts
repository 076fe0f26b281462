import type { Ground } from '../game/ground.ts';
import { HEIGHT, type LevelObject, WIDTH } from '../game/objects.ts';
import { circle, group, line, rect, shape } from './svg.ts';

const SKY = ['#8ecbe6', '#9dd3e8', '#aedbe8', '#c2e3e6', '#d8eadf', '#ecefd6', '#f9eecb'];
const FLOWERS = ['#ffffff', '#ffd75e', '#f58aa5'];

function cloud(x: number, y: number, size: number): string {
  const puffs = [
    rect(0, 0, 7, 1.6, '#fff', 0.8),
    circle(2.4, 0.1, 1.3, '#fff'),
    circle(4.3, -0.1, 1.6, '#fff'),
  ];
  return group(`translate(${x} ${y}) scale(${size})`, ...puffs);
}

function pine(x: number, y: number): string {
  return group(`translate(${x} ${y})`, shape('M0 -4L1.1 -1.9H.6L1.5 0H-1.5L-.6 -1.9H-1.1Z', '#86bba4'));
}

export const BACKDROP = [
  ...SKY.map((colour, band) => rect(0, band * 2, WIDTH, HEIGHT, colour)),
  circle(47, 6, 3.3, '#fff6d055'),
  circle(47, 6, 2.3, '#fff3b8'),
  cloud(6, 5.5, 1),
  cloud(27, 3.5, 0.75),
  cloud(48, 7, 0.8),
  shape('M0 13L7 9L13 12L21 7.5L30 13L38 9.5L46 13L56 9L64 12V24H0Z', '#b4d3d8'),
  shape('M21 7.5L23.6 9.1L22 8.9L21 9.6L20 8.8L18.3 9Z', '#f2f8f8'),
  ...[8, 11, 17, 39, 42].map((x, index) => pine(x, 14.4 + (index % 2) * 0.7)),
  shape('M0 15Q10 12 20 14.5T40 14.5T64 14V24H0Z', '#9ccab2'),
].join('');

/** A fixed scatter from 0 to 10, so that the ground has texture and screenshots still repeat. */
const scatter = (x: number, y: number): number => ((x * 73 + y * 151) ** 2 % 101) % 11;

function soil(ground: Ground, x: number, y: number): string {
  const luck = scatter(x, y);
  const earth = rect(x, y, 1, 1, y > 20 ? '#7c5340' : '#90644a');
  if (ground.solidAt(x, y - 1))
    return luck < 2 ? earth + rect(x + 0.2, y + luck * 0.4, 0.5, 0.3, '#aa7f5e', 0.15) : earth;

  const grass = rect(x, y, 1, 0.4, '#5fae55') + circle(x + 0.5, y + 0.35, 0.4, '#5fae55');
  const petals = !ground.gadgetAt(x, y - 1) && FLOWERS[luck];
  const flower = petals
    ? line(`M${x + 0.5} ${y}v-.4`, '#3f8c47', 0.1) + circle(x + 0.5, y - 0.5, 0.18, petals)
    : '';
  return earth + grass + rect(x, y - 0.07, 1, 0.2, '#86cf68') + flower;
}

function drawCell(ground: Ground, x: number, y: number): string {
  switch (ground.solidAt(x, y)) {
    case 'terrain':
      return soil(ground, x, y);
    case 'steel':
      return (
        rect(x, y, 1, 1, '#5d6b7c') +
        rect(x + 0.07, y + 0.07, 0.86, 0.86, '#93a2b3', 0.1) +
        circle(x + 0.5, y + 0.5, 0.12, '#d5dde6')
      );
    case 'plank':
      return rect(x, y + 0.3, 1, 0.25, '#8a5a32') + rect(x + 0.04, y, 0.92, 0.4, '#e0a458', 0.1);
    default:
      return '';
  }
}

export function drawGround(ground: Ground): string {
  const cells = Array.from({ length: WIDTH * HEIGHT }, (_, at) =>
    drawCell(ground, at % WIDTH, Math.floor(at / WIDTH)),
  );
  return cells.join('');
}

export function drawGadget({ gadget, x, y, w, h }: LevelObject): string {
  if (gadget === 'water') {
    const waves = `M${x} ${y + 0.2}${'q.25 -.3 .5 0t.5 0'.repeat(w)}`;
    return (
      shape(`${waves}V${y + h}H${x}Z`, '#4fa8d8') +
      rect(x, y + h / 2, w, h / 2, '#3f93c9') +
      line(waves, '#e8f7ff', 0.14)
    );
  }
  if (gadget !== 'exit') return '';

  return group(
    `translate(${x} ${y}) scale(${w / 3} ${h / 4})`,
    rect(-0.1, 1.2, 3.2, 2.8, '#fbf0dc'),
    shape('M-.7 1.4L1.5 -.6L3.7 1.4Z', '#d9594c'),
    shape('M.6 4V2.6a.9 .9 0 0 1 1.8 0V4Z', '#7c5340'),
    shape('M.8 4V2.6a.7 .7 0 0 1 1.4 0V4Z', '#ffd75e'),
    circle(1.5, 0.7, 0.28, '#fbf0dc'),
  );
}
