'use strict';
const articles = [...document.querySelectorAll('main>article')];
const players = new Map();
let active = null;

// The moves that lead from the start to this one.
function lineTo(move, article) {
  const line = [];
  while (move) {
    line.push(move);
    move = move.previousElementSibling ||
      article.querySelector(`[data-n='${move.parentNode.dataset.after}']`);
  }
  return line.reverse();
}

// Redraws the start, then applies each move's change.
function draw(svg, start, line) {
  svg.replaceChildren(...start.cloneNode(true).children);
  const sides = svg.querySelectorAll('.side'), hands = svg.querySelectorAll('.hand');
  const mark = svg.querySelector('.last'), pieces = new Map();
  sides.forEach((group, side) => [...group.children].forEach(text => pieces.set(
    ['x', 'y'].map(axis => Math.abs(text.getAttribute(axis))).join(), [side, text.textContent])));
  let last;
  for (const move of line) {
    const [side, piece, to, from, hand] = move.dataset.m.split(';');
    pieces.delete(from);
    if (to) pieces.set(to, [+side, piece]);
    if (hand) hands[side].textContent = hand;
    last = to;
  }
  if (!line.length) return;
  sides.forEach(group => group.replaceChildren());
  for (const [at, [side, piece]] of pieces) {
    const text = sides[side].appendChild(document.createElementNS(svg.namespaceURI, 'text'));
    at.split(',').forEach((value, axis) => text.setAttribute('xy'[axis], side ? -value : value));
    if (at === last) text.setAttribute('font-weight', 'bold');
    text.textContent = piece;
  }
  mark.setAttribute('display', last ? 'inline' : 'none');
  if (last) mark.setAttribute('transform', `translate(${last})`);
}

function makePlayer(article) {
  const svg = article.querySelector('svg'), start = svg.cloneNode(true);
  const list = article.querySelector('.moves'), nav = document.createElement('nav');
  let now = null;
  const after = move => {
    const next = move ? move.nextElementSibling : list.querySelector('li');
    return next?.dataset.m ? next : null;
  };
  const rest = () => {
    const line = [];
    for (let move = after(now); move; move = after(move)) line.push(move);
    return line;
  };
  function show(move) {
    now?.classList.remove('now');
    now = move;
    now?.classList.add('now');
    const line = lineTo(now, article), left = rest().length;
    draw(svg, start, line);
    counter.textContent = `${line.length} / ${line.length + left}`;
    buttons.forEach((button, i) => button.setAttribute('aria-disabled', i < 2 ? !now : !left));
    list.scrollTop = now ? now.offsetTop - list.clientHeight / 2 : 0;
  }
  const steps = {
    Home: () => show(null),
    ArrowLeft: () => show(lineTo(now, article).at(-2)),
    ArrowRight: () => show(after(now) || now),
    End: () => show(rest().pop() || now),
  };
  const labels = ['最初 First', '戻る Back', '進む Next', '最後 Last'];
  const buttons = Object.values(steps).map((onclick, i) => {
    const button = Object.assign(document.createElement('button'), {onclick, title: labels[i]});
    button.setAttribute('aria-label', labels[i]);
    button.textContent = '«‹›»'[i];
    return button;
  });
  const counter = document.createElement('output');
  nav.append(buttons[0], buttons[1], counter, buttons[2], buttons[3]);
  list.before(nav);
  list.onclick = event => {
    const move = event.target.closest('[data-m]');
    if (move) show(move);
  };
  return {steps, show, current: () => now};
}

// Opening or closing an answer puts its board back to the start.
document.addEventListener('toggle', event => {
  const article = event.target.closest('main>article');
  if (!article?.querySelector('[data-m]')) return;
  if (!players.has(article)) players.set(article, makePlayer(article));
  players.get(article).show(null);
  if (event.target.open) active = article;
}, true);

for (const type of ['pointerdown', 'focusin'])
  addEventListener(type, event => active = event.target.closest?.('main>article') || active);

addEventListener('keydown', event => {
  const step = active?.querySelector('details[open]') && players.get(active)?.steps[event.key];
  if (!step || event.altKey || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  step();
});

// On paper each board shows its start, and the answers follow on pages of their own.
addEventListener('beforeprint', () => {
  const answers = document.getElementById('answers');
  answers.replaceChildren();
  for (const article of articles) {
    const parts = article.querySelectorAll('h2,.moves,details>p');
    if (article.querySelector('details'))
      answers.append(...[...parts].map(part => part.cloneNode(true)));
  }
  if (answers.firstChild)
    answers.prepend(Object.assign(document.createElement('h1'), {textContent: '解答 Answers'}));
  players.forEach(player => {
    const move = player.current();
    player.show(null);
    addEventListener('afterprint', () => player.show(move), {once: true});
  });
});

if (articles.length === 1)
  document.title = articles[0].querySelector('h2 span')?.textContent || document.title;
