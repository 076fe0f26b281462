// What is on the screen, and what a press does there.

const page = document.querySelector('#page');
let shown = 'blank';
let gold = 100;

function element(tag, text, place, parent = page) {
  const made = Object.assign(document.createElement(tag), { textContent: text });
  if (place) Object.assign(made.style, { left: `${place[0]}px`, top: `${place[1]}px` });
  return parent.appendChild(made);
}

function drawPieces() {
  const context = document.querySelector('canvas').getContext('2d');
  Object.assign(context, { fillStyle: 'blue', strokeStyle: '#0f0' });
  for (const [x, radius] of [
    [300, 20],
    [200, 3],
  ]) {
    context.beginPath();
    context.arc(x, 200, radius, 0, 2 * Math.PI);
    context.fill();
  }
  context.strokeRect(400, 180, 60, 40);
}

export function draw(probe, note) {
  if (probe.page === 'pieces') drawPieces();
  if (probe.page === shown) return;
  shown = probe.page;
  page.replaceChildren();
  const button = (text, place, action, parent) => {
    const made = element('button', text, place, parent);
    made.addEventListener('mousedown', (event) => event.preventDefault());
    made.addEventListener('pointerdown', () => {
      note(`pressed ${text}`);
      action?.();
    });
  };

  if (shown === 'menu') {
    button('Play hard', [20, 20]);
    button('Play online', [20, 60]);
    button('Shop', [20, 100], () => probe.show('shop'));
    element('div', 'Hidden', [300, 20]).style.opacity = 0;
  } else if (shown === 'cover') {
    button('Sell', [20, 20]);
    button('Quit', [20, 20]);
  } else if (shown === 'shop') {
    const label = element('div', `Gold ${gold}`, [300, 20]);
    const list = Object.assign(element('div', '', [20, 20]), { className: 'list' });
    const buy = () => {
      label.textContent = `Gold ${--gold}`;
    };
    for (let number = 1; number <= 20; number++) button(`Ware ${number}`, undefined, buy, list);
  }
}
