// Draws the graph as a version-control log is drawn: an operator to a row, and edges in lanes beside
// them. That fits any width, and only the rows near the view need exist. Names go in as text nodes.
'use strict';
const ROW = 26, LANE = innerWidth < 500 ? 6 : 10, LANES = 12, NEAR = 800;

function element(tag, className, ...children) {
  const node = document.createElement(tag);
  node.className = className;
  node.append(...children);
  return node;
}

function shape(tag, attributes) {
  // The namespace comes from the parser, so that the page holds no address at all.
  shape.namespace ??= new DOMParser().parseFromString('<svg>', 'text/html').body.firstChild.namespaceURI;
  const node = document.createElementNS(shape.namespace, tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  return node;
}

// An operator keeps a lane until its last reader. When lanes run out, the last is shared.
function layOut(operators) {
  operators.forEach((op, row) => op.after.forEach(earlier => { operators[earlier].lastReader = row; }));
  const busy = new Array(LANES).fill(0);
  const inUse = () => busy.reduce((mask, count, lane) => count ? mask | 1 << lane : mask, 0);
  let widest = 0;
  operators.forEach((op, row) => {
    op.above = inUse();
    op.from = 0;
    for (const earlier of new Set(op.after)) {
      op.from |= 1 << operators[earlier].lane;
      if (operators[earlier].lastReader === row) --busy[operators[earlier].lane];
    }
    op.through = inUse();
    op.lane = busy.includes(0) ? busy.indexOf(0) : LANES - 1;
    if (op.lastReader) ++busy[op.lane];
    widest = Math.max(widest, op.lane);
  });
  return widest + 1;
}

function drawLanes(lanes, through, op) {
  const x = lane => LANE * (lane + 1), middle = ROW / 2;
  let d = op?.lastReader ? `M${x(op.lane)} ${middle}V${ROW}` : '';
  for (let lane = 0; lane < lanes; ++lane) {
    if (through >> lane & 1) d += `M${x(lane)} 0V${ROW}`;
    if (op && op.from >> lane & 1) d += `M${x(lane)} 0Q${x(lane)} ${middle} ${x(op.lane)} ${middle}`;
  }
  const svg = shape('svg', {width: x(lanes), height: ROW});
  svg.append(shape('path', {d}));
  if (op) svg.append(shape('circle', {cx: x(op.lane), cy: middle, r: LANE > 6 ? 4 : 3}));
  return svg;
}

class Viewer {
  constructor(report) {
    const part = selector => report.querySelector(selector);
    [this.graph, this.list, this.detail] = [part('.graph'), part('.rows'), part('.detail')];
    [this.search, this.count, this.strip] = [part('input'), part('output'), part('.strip')];
    this.causes = [...report.querySelectorAll('.cause')];
    this.operators = JSON.parse(part('script').textContent);
    this.lanes = layOut(this.operators);

    this.search.oninput = () => this.filter();
    this.graph.onscroll = () => Math.abs(this.graph.scrollTop / ROW - this.drawnAt) > NEAR / 2 && this.draw();
    this.strip.onclick = event =>
      this.reveal(this.operators[Math.floor(event.offsetX / this.strip.clientWidth * this.operators.length)]);
    this.causes.forEach((cause, number) => {
      cause.querySelector('.find')?.addEventListener('click', () => {
        this.search.value = `cause:${number + 1}`;
        this.filter();
        this.search.scrollIntoView({block: 'nearest'});
      });
    });
    this.drawStrip();
    this.filter();
  }

  // Trouble is painted last, so that one operator in thousands still shows.
  drawStrip() {
    const count = this.operators.length, width = this.strip.width = Math.min(count, 300) || 1;
    const context = this.strip.getContext('2d');
    for (const tone of ['plain', 'good', 'warning', 'bad']) {
      context.fillStyle = getComputedStyle(this.strip).getPropertyValue(`--${tone}`);
      this.operators.forEach((op, i) => op.tone === tone && context.fillRect(Math.floor(i * width / count), 0, 1, 1));
    }
  }

  matches(op, word) {
    if (/^cause:\d+$/.test(word)) return op.causes.includes(word.slice(6) - 1);
    if (/^#[\d:]+$/.test(word)) return op.id === word;
    op.text ??= [op.type, op.name, op.shapes, op.outcome, ...op.lines.map(line => line[0])].join(' ').toLowerCase();
    return op.text.includes(word);
  }

  // As the summary counts them.
  total() {
    const unused = this.operators.filter(op => op.unused).length, used = this.operators.length - unused;
    return `${used} operator${used === 1 ? '' : 's'}${unused ? ` and ${unused} unused` : ''}`;
  }

  filter() {
    const words = this.search.value.toLowerCase().split(/\s+/).filter(Boolean);
    const found = this.operators.filter(op => words.every(word => this.matches(op, word)));
    this.filtered = words.length > 0;
    this.rows = found.flatMap((op, i) => op.band === found[i - 1]?.band ? [{op}] : [{op, heads: true}, {op}]);
    this.count.textContent = this.filtered ? `${found.length} found` : this.total();
    this.list.style.height = `${this.rows.length * ROW}px`;
    this.graph.scrollTop = 0;
    this.draw();
  }

  drawRow({op, heads}, position) {
    const lanes = this.filtered ? element('span', '')
      : heads ? drawLanes(this.lanes, op.above) : drawLanes(this.lanes, op.through, op);
    const row = heads ? element('div', `row band ${op.tone}`, lanes, element('b', '', op.band))
      : element('button', `row ${op.tone}${op === this.chosen ? ' chosen' : ''}`, lanes, element('b', '', op.type),
          element('span', 'id', op.id), element('span', 'name', op.name), element('span', 'shapes', op.shapes));
    if (!heads) row.onclick = () => this.choose(op, row);
    row.style.top = `${position * ROW}px`;
    return row;
  }

  draw() {
    this.drawnAt = Math.floor(this.graph.scrollTop / ROW);
    const first = Math.max(0, this.drawnAt - NEAR);
    const near = this.rows.slice(first, this.drawnAt + NEAR);
    this.list.replaceChildren(...near.map((row, i) => this.drawRow(row, first + i)));
  }

  reveal(op) {
    this.search.value = '';
    this.filter();
    this.graph.scrollTop = this.rows.findIndex(row => row.op === op) * ROW - this.graph.clientHeight / 3;
    this.draw();
  }

  choose(op, row) {
    this.chosen = op;
    this.list.querySelector('.chosen')?.classList.remove('chosen');
    row.classList.add('chosen');
    const close = element('button', '', 'Close');
    close.onclick = () => { this.detail.hidden = true; };
    const causes = op.causes.map(number => ['cause', this.causes[number].firstChild.textContent, 'plain']);
    const lines = [...op.lines, ...causes]
      .flatMap(([label, text, tone]) => [element('dt', tone, label), element('dd', '', text)]);
    this.detail.className = `detail ${op.tone}`;
    this.detail.replaceChildren(close, element('b', '', `${op.type} ${op.id} ${op.outcome}`),
      element('p', 'subject', `${op.name}\n${op.shapes}`), element('dl', '', ...lines));
    this.detail.hidden = false;
    this.detail.scrollIntoView({block: 'nearest'});
    row.scrollIntoView({block: 'nearest'});
  }
}

function drawGraphs(root) {
  for (const report of root.querySelectorAll('.report')) {
    report.ontoggle = () => { if (report.open) report.viewer ??= new Viewer(report); };
    report.ontoggle();
  }
}

drawGraphs(document);
