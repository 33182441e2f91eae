// Turns files and choices into opgate's command lines, and shows what they print. Users' text goes in as text nodes.
'use strict';
const LARGEST_MIB = 512;
const ui = Object.fromEntries([...document.querySelectorAll('[id]')].map(node => [node.id, node]));
const command = new Command(share => { ui.progress.value = share; });
const held = {model: null, compiled: null};
let targets = [], shown = null;

const option = (flag, value) => value ? [`${flag}=${value}`] : [];
const quoted = word => /^[\w.=-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
const target = () => option('--target', ui.target.value);
const release = () => option('--vela', ui.vela.value);
const sram = () => option('--sram', ui.sram.value.trim());

const actions = {
  check: {doing: 'Checking', needs: ['model'], flags: () => [...target(), ...release(), ...sram(), '--format=html']},
  fix: {
    doing: 'Fixing', needs: ['model'], suffix: 'fixed', makes: 'model', next: 'Check it',
    flags: () => [...target(), ...release(), ...ui.ports.checked ? ['--change-ports'] : []],
  },
  compile: {
    doing: 'Compiling', needs: ['model'], suffix: 'npu', makes: 'compiled', next: 'Verify it',
    flags: () => [...target(), ...sram()],
  },
  inspect: {doing: 'Inspecting', needs: ['compiled'], flags: () => []},
  verify: {doing: 'Verifying', needs: ['model', 'compiled'], flags: () => []},
};
const isPossible = name => actions[name].needs.every(role => held[role]);

function setStatus(text, busy) {
  ui.status.textContent = text;
  ui.progress.removeAttribute('value');
  ui.progress.hidden = !busy;
  ui.cancel.hidden = !busy || targets.length === 0;
}

function clearResult(action = null) {
  shown = action;
  for (const name in actions) {
    ui[name].disabled = !isPossible(name);
    ui[name].ariaPressed = name === action;
  }
  ui.problem.textContent = '';
  ui.result.replaceChildren();
  ui.saved.hidden = true;
  URL.revokeObjectURL(ui.download.href);
}

// Shows a failure of the browser's, where the command could say nothing itself.
async function attempt(work) {
  try {
    await work();
  } catch (error) {
    if (error instanceof Cancelled) return;
    setStatus('', false);
    ui.problem.textContent = location.protocol === 'file:'
      ? 'A browser runs this page only from a web server. In its folder, run: python3 -m http.server --bind 127.0.0.1'
      : `opgate stopped: ${error.message}`;
  }
}

function showReport(html) {
  const page = new DOMParser().parseFromString(html.slice(html.indexOf('<body>')), 'text/html');
  page.querySelector('body > script').remove();
  ui.result.append(...page.body.children);
  drawGraphs(ui.result);
}

function showText(text) {
  const block = element('pre', '', text);
  block.tabIndex = 0;  // It scrolls on a narrow screen.
  ui.result.append(block);
}

function offer(action, file) {
  Object.assign(ui.download, {href: URL.createObjectURL(file.blob), download: file.name});
  ui.download.textContent = `Download ${file.name}`;
  ui.adopt.textContent = action.next;
  ui.adopt.onclick = () => attempt(() => {
    if (action.makes === 'model') held.compiled = null;
    hold(action.makes, file);
    return showHeld();
  });
  ui.saved.hidden = false;
}

async function run(name) {
  const action = actions[name], files = action.needs.map(role => held[role]), subject = files.at(-1).name;
  const output = action.suffix && `${subject.replace(/\.[^.]*$/, '')}_${action.suffix}.tflite`;
  clearResult(name);
  setStatus(`${action.doing} ${subject}`, true);
  const words = [name, ...files.map(file => file.name), ...action.flags(), ...option('--output', output)];
  const {printed, errors, written} = await command.ask('run', {words, files, output});
  setStatus(`The same on a command line: opgate ${words.map(quoted).join(' ')}`, false);
  ui.problem.textContent = errors.replace(/^opgate: /gm, '').trim();
  if (printed) (name === 'check' ? showReport : showText)(printed);
  if (written) offer(action, {name: output, blob: written});
}

function hold(role, file) {
  held[role] = file;
  if (held.model && held.model.name === held.compiled?.name) held.compiled.name = `compiled_${held.model.name}`;
  ui.files.replaceChildren(...Object.entries(held).filter(([, each]) => each).map(([key, {name}]) => {
    const remove = element('button', '', 'Remove');
    remove.ariaLabel = `Remove ${name}`;
    remove.onclick = () => attempt(() => {
      hold(key, null);
      ui.choose.focus();
      return showHeld();
    });
    return element('li', '', key === 'model' ? 'Model: ' : 'Compiled: ', element('b', '', name), ' ', remove);
  }));
}

async function showHeld() {
  const name = ['verify', 'check', 'inspect'].find(isPossible);
  if (name) return run(name);
  command.cancel();
  clearResult();
  setStatus('', false);
}

async function take(blobs) {
  await ready;
  command.cancel();
  clearResult();
  const refuse = why => {
    setStatus('', false);
    ui.problem.textContent = why;
  };
  const taken = {};
  for (const blob of blobs) {
    if (blob.size > LARGEST_MIB << 20) {
      return refuse(`${blob.name} is larger than ${LARGEST_MIB} MiB, the most that this page takes. Use the command.`);
    }
    setStatus(`Reading ${blob.name}`, true);
    // A name that begins with a dash would pass for an option.
    const file = {name: blob.name.replace(/^-/, '_'), blob};
    const role = await command.ask('isCompiled', {file}) ? 'compiled' : 'model';
    if (taken[role]) return refuse('Give one model at a time, and at most one file that was compiled from it.');
    taken[role] = file;
  }
  // A second file joins the first, and a third starts afresh.
  if (held.model && held.compiled) held.model = held.compiled = null;
  for (const role in taken) hold(role, taken[role]);
  await showHeld();
}

function listReleases() {
  const isChosen = ({name, sizes}) => [name, ...sizes].includes(ui.target.value), before = ui.vela.value;
  const releases = targets.filter(isChosen).map(each => each.vela).filter(Boolean);
  ui.vela.replaceChildren(...releases.map(each => new Option(each, each, false, each === before)));
  ui.vela.disabled = releases.length === 0;
}

const ready = attempt(async () => {
  const choices = await command.ask('choices');
  targets = choices.targets;
  const names = new Set(targets.flatMap(({name, sizes}) => sizes.length > 0 ? sizes : [name]));
  ui.target.append(...[...names].map(name => new Option(name, name, false, name === choices.usual)));
  listReleases();
  ui.options.disabled = false;
  setStatus('', false);
});

for (const name in actions) ui[name].onclick = () => attempt(() => run(name));
ui.options.onchange = () => {
  listReleases();
  if (shown && actions[shown].flags().length > 0) attempt(() => run(shown));
};
ui.cancel.onclick = () => {
  command.cancel();
  setStatus('Cancelled.', false);
  ui[shown ?? 'choose'].focus();
};
ui.choose.onclick = () => ui.picker.click();
ui.picker.onchange = () => {
  const blobs = [...ui.picker.files];
  ui.picker.value = '';  // So that the same file can be chosen again.
  attempt(() => take(blobs));
};
ui.example.onclick = () => attempt(async () => {
  const example = new File([await (await fetch('segmenter.tflite')).blob()], 'segmenter.tflite');
  hold('compiled', null);
  await take([example]);
});
document.ondragover = document.ondragleave = document.ondrop = event => {
  event.preventDefault();
  document.body.classList.toggle('dragging', event.type === 'dragover');
  const blobs = [...event.dataTransfer.files];
  if (event.type === 'drop' && blobs.length > 0) attempt(() => take(blobs));
};
