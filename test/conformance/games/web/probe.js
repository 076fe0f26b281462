// The conformance game, which ../README.md describes.

import { draw } from './pages.js';

const BUTTONS = ['left', 'middle', 'right'];
const NAMES = { ShiftLeft: 'Shift', ControlLeft: 'lctrl' };
const canvas = document.querySelector('canvas');
const context = canvas.getContext('2d');
const beep = new Audio('beep.wav');
const down = new Set();
const polled = {};
let [pointer, lastTime, menuFrame, isSabotaged, isPadDown] = ['0,0', 0, -1, false, false];

const method = (action) => (argument) => {
  action(argument);
  return true;
};

const probe = {
  ...{ frames: 0, log: [], x: 0, seconds: 0, pointer, turned: 0, stick: 0, pads: 0, page: 'blank' },
  rolls: Array.from({ length: 5 }, () => Math.ceil(Math.random() * 1_000_000)),
  loaded: localStorage.getItem('save') ?? '',
  clear: method(() => probe.log.splice(0)),
  show: method((page) => Object.assign(probe, { page })),
  show_at: method((frame) => {
    menuFrame = frame;
  }),
  capture: method(() => canvas.requestPointerLock()),
  save: method((text) => localStorage.setItem('save', text)),
  say: method((text) => console.log(text)),
  beep: method(() => beep.play()),
  is_beeping: () => !beep.paused,
  browse: method(() => open('http://127.0.0.1:9/help')),
  numbers: (count) => Array.from({ length: count }, (_, index) => index + 1),
  sabotage: method(() => {
    isSabotaged = true;
  }),
};

const note = (text) => probe.log.push(`${probe.frames} ${text}`);
const place = ({ clientX, clientY }) => `${Math.round(clientX)},${Math.round(clientY)}`;
const nameOf = ({ code }) => NAMES[code] ?? code.replace(/^(?:Key|Digit)(.)/, (_, own) => own.toLowerCase());

function poll(name, isDown) {
  if (isDown !== (polled[name] ?? false)) note(`poll ${isDown ? 'down' : 'up'} ${name}`);
  polled[name] = isDown;
}

function turn(name, isDown) {
  down[isDown ? 'add' : 'delete'](name);
  return isDown ? 'down' : 'up';
}

addEventListener('keydown', (event) =>
  note(`key ${event.repeat ? 'repeat' : turn(nameOf(event), true)} ${nameOf(event)}`),
);
addEventListener('keyup', (event) => note(`key ${turn(nameOf(event), false)} ${nameOf(event)}`));
addEventListener('keypress', ({ key }) => key !== 'Enter' && note(`text ${key}`));
addEventListener('mousemove', (event) => {
  if (document.pointerLockElement) probe.turned += event.movementX;
  else {
    pointer = place(event);
    note(`move ${pointer}`);
  }
});
for (const type of ['mousedown', 'mouseup'])
  addEventListener(type, (event) => {
    const button = BUTTONS[event.button];
    note(`button ${turn(button, type === 'mousedown')} ${button} ${place(event)}`);
  });
addEventListener('contextmenu', (event) => event.preventDefault());
addEventListener('wheel', ({ deltaY }) => note(`wheel ${Math.sign(deltaY)}`), { passive: false });
addEventListener('gamepadconnected', () => note('pad connected'));
for (const [type, word] of Object.entries({ touchstart: 'down', touchmove: 'move', touchend: 'up' })) {
  const noteTouches = (event) => {
    event.preventDefault();
    for (const touch of event.changedTouches) note(`touch ${word} ${place(touch)}`);
  };
  addEventListener(type, noteTouches, { passive: false });
}

function update(time) {
  const pads = navigator.getGamepads().filter(Boolean);
  // A page has no callbacks for a pad's buttons.
  const isDown = pads[0]?.buttons[0].pressed ?? false;
  if (isDown !== isPadDown) note(`pad ${isDown ? 'down' : 'up'} a`);
  isPadDown = isDown;

  probe.frames++;
  probe.seconds += (time - lastTime) / 1000;
  lastTime = time;
  if (isSabotaged) throw new Error('FAULT');
  if (probe.frames === menuFrame) probe.page = 'menu';
  for (const name of ['Space', 'ArrowRight', 'Shift', 'left']) poll(name, down.has(name));
  poll('pad a', isPadDown);
  probe.x += Number(down.has('ArrowRight'));
  Object.assign(probe, { pointer, pads: pads.length, stick: pads[0]?.axes[0] ?? 0 });

  context.clearRect(0, 0, 640, 360);
  draw(probe, note);
  context.fillStyle = '#f00';
  context.fillRect(probe.x, 340, 20, 20);
  requestAnimationFrame(update);
}
requestAnimationFrame(update);
