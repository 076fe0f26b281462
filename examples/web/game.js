const STARS_TO_WIN = 5;
const BASKET_SPEED = 360;
const FALL_SPEED = 150;

const context = document.querySelector('canvas').getContext('2d');
const dialog = document.querySelector('dialog');
const keys = new Set();
const basket = { x: 240 };
const star = { x: 0, y: 0 };
let score = 0;
let lastTime = 0;

function dropStar() {
  Object.assign(star, { x: 80 + Math.round(Math.random() * 320), y: 0 });
}

function update(seconds) {
  const direction = Number(keys.has('ArrowRight')) - Number(keys.has('ArrowLeft'));
  basket.x = Math.min(440, Math.max(40, basket.x + direction * BASKET_SPEED * seconds));
  star.y += FALL_SPEED * seconds;
  if (star.y < 320) return;

  if (Math.abs(star.x - basket.x) < 40) score++;
  dropStar();
  if (score < STARS_TO_WIN) return;
  dialog.querySelector('h1').textContent = 'You win!';
  dialog.showModal();
}

function draw() {
  context.fillStyle = '#1b2145';
  context.fillRect(0, 0, 480, 360);
  context.fillStyle = '#c9714a';
  context.fillRect(basket.x - 40, 320, 80, 20);
  context.fillStyle = '#f2c14e';
  context.beginPath();
  for (let corner = 0; corner < 10; corner++) {
    const [angle, radius] = [(corner * Math.PI) / 5, corner % 2 ? 5 : 12];
    context.lineTo(star.x + Math.sin(angle) * radius, star.y - Math.cos(angle) * radius);
  }
  context.fill();
  context.font = '16px sans-serif';
  context.fillText(`Stars: ${score}`, 12, 24);
}

function loop(time) {
  if (!dialog.open) update((time - lastTime) / 1000);
  lastTime = time;
  draw();
  requestAnimationFrame(loop);
}

addEventListener('keydown', ({ code }) => keys.add(code));
addEventListener('keyup', ({ code }) => keys.delete(code));
dialog.querySelector('button').addEventListener('click', () => {
  score = 0;
  dropStar();
  dialog.close();
});
dialog.showModal();
requestAnimationFrame(loop);
