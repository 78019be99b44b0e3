// Turns the pointer and the keys on the board into edits.
import { tileAt } from './board.js';
import { element } from './dom.js';
import { lastCell, same, usesCosts, withValue } from './question.js';

/** @typedef {import('./question.js').Cell} Cell */
/** @typedef {import('./question.js').Question} Question */
/** @typedef {(question: Question, cell: Cell) => Question} Brush */
/** @typedef {import('./main.js').Store} Store */

/** @type {Record<string, Cell>} */
const ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

const grid = element('grid');

const chosenTool = () => /** @type {HTMLInputElement} */ (element('tools').querySelector(':checked')).value;

/** @param {'start' | 'end'} which @returns {Brush} */
const putEnd = (which) => (question, cell) => ({ ...question, [which]: cell });

/** @param {number} cost @returns {Brush} */
const putCost = (cost) => (question, cell) => ({ ...question, costs: withValue(question.costs, cell, cost) });

/**
 * The first cell of a stroke decides what it paints, so that a drag never undoes itself.
 * @param {Question} first @param {Cell} at
 * @returns {Brush | null}
 */
function brushFor(first, at) {
  const tool = chosenTool();
  if (tool === 'start' || tool === 'end') return putEnd(tool);
  if (tool === 'cost') return putCost((first.costs[at[0]][at[1]] + 1) % 10);
  if (tool === 'look') return null;
  const closing = !first.walls[at[0]][at[1]];
  if (closing && same(at, first.start)) return putEnd('start');
  if (closing && same(at, first.end)) return putEnd('end');
  return (question, cell) => (closing && (same(cell, question.start) || same(cell, question.end))
    ? question
    : { ...question, walls: withValue(question.walls, cell, closing) });
}

/** @param {Question} question @param {Cell} cell @returns {Cell} */
function nearestInside(question, [r, c]) {
  const last = lastCell(question);
  return [Math.max(0, Math.min(r, last[0])), Math.max(0, Math.min(c, last[1]))];
}

/** @param {Question} question @param {PointerEvent} event */
function cellUnder(question, event) {
  const box = grid.getBoundingClientRect();
  const side = box.width / question.walls[0].length;
  return nearestInside(question, [
    Math.floor((event.clientY - box.top) / side),
    Math.floor((event.clientX - box.left) / side),
  ]);
}

/**
 * The cells after `from` up to `to`: a quick drag skips some.
 * @param {Cell} from @param {Cell} to
 */
function cellsOnTheWay(from, to) {
  const steps = Math.max(Math.abs(to[0] - from[0]), Math.abs(to[1] - from[1]));
  return Array.from({ length: steps }, (_, i) =>
    /** @type {Cell} */ (from.map((first, axis) => Math.round(first + ((to[axis] - first) * (i + 1)) / steps))));
}

/** @param {Store} store @param {(cell: Cell | null) => void} look */
function followPointer(store, look) {
  /** @type {{brush: Brush, at: Cell} | null} */
  let stroke = null;
  grid.addEventListener('pointerdown', (event) => {
    if (event.button !== 0) return;
    const at = cellUnder(store.question, event);
    const brush = brushFor(store.question, at);
    look(at);
    if (!brush) return;
    stroke = { brush, at };
    grid.setPointerCapture(event.pointerId);
    store.edit((question) => brush(question, at));
  });
  grid.addEventListener('pointermove', (event) => {
    const to = cellUnder(store.question, event);
    look(to);
    if (!stroke || same(stroke.at, to)) return;
    const { brush, at } = stroke;
    stroke.at = to;
    store.edit((question) => cellsOnTheWay(at, to).reduce(brush, question));
  });
  for (const type of ['pointerup', 'pointercancel']) grid.addEventListener(type, () => { stroke = null; });
  // A finger leaves as soon as it lifts, and its cell should stay in view.
  grid.addEventListener('pointerleave', (event) => { if (event.pointerType !== 'touch') look(null); });
}

/** @param {Question} question @param {Cell} at @param {string} key */
function brushForKey(question, at, key) {
  if (key === ' ' || key === 'Enter') return brushFor(question, at);
  if (/^[se]$/i.test(key)) return putEnd(key.toLowerCase() === 's' ? 'start' : 'end');
  return /^\d$/.test(key) && usesCosts(question) ? putCost(Number(key)) : null;
}

/** @param {Store} store @param {(cell: Cell | null) => void} look */
function followKeys(store, look) {
  /** @param {Event} event */
  const cellOf = ({ target }) =>
    /** @type {Cell} */ (String(/** @type {HTMLElement} */ (target).dataset.cell).split(',').map(Number));
  // The board is one stop for Tab: the cell that last had the focus.
  grid.addEventListener('focusin', (event) => {
    grid.querySelectorAll('[tabindex="0"]').forEach((tile) => tile.setAttribute('tabindex', '-1'));
    tileAt(cellOf(event)).tabIndex = 0;
    look(cellOf(event));
  });
  grid.addEventListener('focusout', ({ relatedTarget }) => {
    if (!(relatedTarget instanceof Node && grid.contains(relatedTarget))) look(null);
  });
  grid.addEventListener('keydown', (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const at = cellOf(event);
    const step = ARROWS[event.key];
    const brush = brushForKey(store.question, at, event.key);
    if (step || brush) event.preventDefault();
    if (step) tileAt(nearestInside(store.question, [at[0] + step[0], at[1] + step[1]])).focus();
    if (brush) store.edit((question) => brush(question, at));
  });
}

/** @param {Store} store @param {(cell: Cell | null) => void} look Gets the cell under the pointer or the focus. */
export function setUpEditor(store, look) {
  followPointer(store, look);
  followKeys(store, look);
}
