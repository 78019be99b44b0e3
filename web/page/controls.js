// The form beside the board, and the commands under it.
import { complain, element, find, input, make, select } from './dom.js';
import { Lane } from './lane.js';
import { setUpMoves, showMoves } from './moves.js';
import { LONGEST_SIDE, RULES, resized, usesCosts, withBoard, withRule } from './question.js';
import { commandOf } from './spelling.js';

/** @typedef {import('./main.js').Store} Store */

const COMMANDS = /** @type {const} */ (['count', 'atlas']);
const COPIED_MILLISECONDS = 1500;

/** @param {Store} store */
function setUpRules(store) {
  for (const { flag, label, usual } of RULES) {
    const box = make('input', { type: 'checkbox', id: `rule-${flag}` });
    const amount = make('input', { id: `amount-${flag}`, type: 'text', inputmode: 'numeric', value: usual || '' });
    amount.setAttribute('aria-label', `${label}: number`);
    /** @param {string | null} value */
    const set = (value) => store.edit((question) => withRule(question, flag, value));
    box.addEventListener('change', () => set(box.checked ? amount.value : null));
    amount.addEventListener('input', () => set(amount.value));
    element('rules').append(make('div', {}, make('label', { title: `--${flag}` }, box, label), usual ? amount : ''));
  }
}

/** @param {Store} store */
function setUpBoard(store) {
  for (const side of [input('rows'), input('cols')]) {
    side.max = String(LONGEST_SIDE);
    side.addEventListener('change', () => {
      store.edit((question) => resized(question, Number(input('rows').value), Number(input('cols').value)));
    });
  }
  element('clear').addEventListener('click', () => {
    store.edit((question) => ({ ...question, walls: question.walls.map((row) => row.map(() => false)) }));
  });
  const lane = new Lane();
  element('paste').addEventListener('click', () => {
    lane.nextTurn();
    // The line end marks even a board of one row as text, and not as the name of a file.
    lane.ask({ command: 'rows', board: `${find('pasted', HTMLTextAreaElement).value}\n` })
      .then(({ rows }) => store.edit((question) => withBoard(question, rows)), complain);
  });
}

/** @param {Store} store */
function setUpCopying(store) {
  for (const command of COMMANDS) {
    const button = element(`copy-${command}`);
    button.addEventListener('click', () => {
      navigator.clipboard.writeText(commandOf(store.question, command)).then(() => {
        button.textContent = 'Copied';
        setTimeout(() => { button.textContent = 'Copy'; }, COPIED_MILLISECONDS);
      }, () => complain('The browser does not allow copying here. Select the command and copy it.'));
    });
  }
}

/** @param {Store} store */
export function setUpControls(store) {
  element('controls').addEventListener('submit', (event) => event.preventDefault());
  for (const field of [select('of'), select('arithmetic'), input('mod')]) {
    field.addEventListener('input', () => store.edit((question) => ({ ...question, [field.id]: field.value })));
  }
  setUpMoves(store);
  setUpRules(store);
  setUpBoard(store);
  setUpCopying(store);
}

/** @param {import('./question.js').Question} question */
export function showControls(question) {
  showMoves(question.moves);
  for (const { flag, usual } of RULES) {
    input(`rule-${flag}`).checked = flag in question.rules;
    if (usual && flag in question.rules) input(`amount-${flag}`).value = question.rules[flag];
  }
  select('of').value = question.of;
  select('arithmetic').value = question.arithmetic;
  input('mod').value = question.mod;
  input('mod').hidden = question.arithmetic !== 'mod';
  input('rows').value = String(question.walls.length);
  input('cols').value = String(question.walls[0].length);
  for (const id of ['cost-tool', 'cost-key']) element(id).hidden = !usesCosts(question);
  if (!usesCosts(question) && element('cost-tool').querySelector(':checked')) input('wall-tool').checked = true;
  for (const command of COMMANDS) element(`${command}-command`).textContent = commandOf(question, command);
}
