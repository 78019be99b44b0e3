// Shows the board: its cells, their numbers, and the lines over them.
import { element, find, make } from './dom.js';
import { GRADIENT, briefly, coloursAt, logOf } from './heat.js';
import { same, usesCosts } from './question.js';

/** @typedef {import('./question.js').Cell} Cell */
/** @typedef {import('./question.js').Question} Question */

// Smaller cells have no room for a number, or for an arrow at each move of a route.
const LEAST_NUMBERED_PIXELS = 20;
const LEAST_ARROWED_PIXELS = 30;

const grid = element('grid');
/** @type {HTMLElement[][]} */
let cells = [];
let cellPixels = 0;
/** @type {WeakMap<HTMLElement, string>} */
const painted = new WeakMap();

/** @param {Cell} cell */
export const tileAt = ([r, c]) => cells[r][c];

/** @param {number} rows @param {number} cols */
function layOut(rows, cols) {
  cells = Array.from({ length: rows }, (_, r) => Array.from({ length: cols }, (__, c) =>
    make('div', { class: 'cell', role: 'gridcell', tabindex: r + c === 0 ? '0' : '-1', 'data-cell': `${r},${c}` },
      make('span', {}), make('small', {}))));
  grid.replaceChildren(...cells.map((row) => make('div', { role: 'row' }, ...row)));
  element('board').style.setProperty('--rows', String(rows));
  element('board').style.setProperty('--cols', String(cols));
  find('overlay', SVGSVGElement).setAttribute('viewBox', `-0.5 -0.5 ${cols} ${rows}`);
  measureCells();
}

function measureCells() {
  if (cells.length > 0) cellPixels = grid.clientWidth / cells[0].length;
  grid.classList.toggle('tiny', cellPixels < LEAST_NUMBERED_PIXELS);
}

/**
 * Spreads the colours over the atlas, and labels the legend. Residues get a linear scale.
 * @param {string[][]} atlas @param {boolean} modular
 * @returns {(count: string) => number | null} A count's place on the scale, if it has one.
 */
function scaleOf(atlas, modular) {
  const heatOf = modular ? Number : logOf;
  /** @param {string} count */
  const isColoured = (count) => count !== 'infinite' && Number(count) > 0;
  const counts = atlas.flat().filter(isColoured);
  element('scale').hidden = counts.length === 0;
  if (counts.length === 0) return () => null;
  const heats = counts.map((count) => heatOf(count));
  const [lowest, highest] = [Math.min(...heats), Math.max(...heats)];
  element('least').textContent = briefly(counts[heats.indexOf(lowest)]);
  element('most').textContent = `${briefly(counts[heats.indexOf(highest)])} (${modular ? 'residues' : 'log scale'})`;
  const range = highest - lowest;
  return (count) => (!isColoured(count) ? null : range > 0 ? (heatOf(count) - lowest) / range : 0.5);
}

/**
 * @typedef {object} Face What a cell shows.
 * @property {string} count In full; empty if there is none.
 * @property {string} text
 * @property {number | null} share
 * @property {string} cost
 * @property {boolean} wall
 * @property {boolean} unfilled
 * @property {boolean} start
 * @property {boolean} end
 */

/** @param {HTMLElement} tile @param {Face} face */
function paint(tile, face) {
  // Restyling is what takes time on a large board, and an edit leaves many cells as they are.
  const wanted = Object.values(face).join();
  if (painted.get(tile) === wanted) return;
  painted.set(tile, wanted);
  const { count, text, share, cost, wall, start, end } = face;
  tile.classList.toggle('wall', wall);
  tile.classList.toggle('unfilled', face.unfilled && !wall);
  tile.classList.toggle('infinite', count === 'infinite');
  tile.classList.toggle('counted', share !== null || count === 'infinite');
  tile.toggleAttribute('data-start', start);
  tile.toggleAttribute('data-end', end);
  const { ground, ink } = share === null ? { ground: null, ink: null } : coloursAt(share);
  tile.style.setProperty('--heat', ground);
  tile.style.setProperty('--on-heat', ink);
  tile.style.setProperty('--letters', String(Math.max(text.length, 1)));
  tile.children[0].textContent = text;
  tile.children[1].textContent = cost;
  tile.title = count === text ? '' : count;
  const facts = [start && 'start', end && 'end', wall && 'wall', cost && `cost ${cost}`, count];
  tile.setAttribute('aria-label', `${tile.dataset.cell}: ${facts.filter(Boolean).join(', ')}`);
}

/**
 * @param {Question} question
 * @param {string[][]} atlas Empty while there is none.
 * @param {Set<string>} unfilled The cells that the fill order has not come to, like "0,3".
 */
export function showBoard(question, atlas, unfilled) {
  const { walls } = question;
  if (cells.length !== walls.length || cells[0].length !== walls[0].length) layOut(walls.length, walls[0].length);
  const modular = question.arithmetic === 'mod';
  const shareOf = scaleOf(atlas, modular);
  element('empty-words').textContent = modular ? 'no route, or residue 0' : 'no route';
  const costed = usesCosts(question);
  cells.forEach((row, r) => row.forEach((tile, c) => {
    const wall = walls[r][c];
    const waiting = unfilled.has(`${r},${c}`);
    const count = atlas.length > 0 && !waiting && (!wall || 'breaks' in question.rules) ? atlas[r][c] : '';
    paint(tile, {
      count,
      text: count === 'infinite' ? '∞' : modular || !count ? count : briefly(count),
      share: shareOf(count),
      cost: costed ? String(question.costs[r][c]) : '',
      wall,
      unfilled: waiting,
      start: same([r, c], question.start),
      end: same([r, c], question.end),
    });
  }));
}

/** @param {Cell | null} looked @param {Cell[]} feeders */
export function highlight(looked, feeders) {
  cells.forEach((row, r) => row.forEach((tile, c) => {
    tile.classList.toggle('looked', looked !== null && same([r, c], looked));
    tile.classList.toggle('feeder', feeders.some((feeder) => same([r, c], feeder)));
  }));
}

/**
 * It stops short of the numbers at its two ends. A move that stays in place is a loop.
 * @param {Cell[]} move
 */
function arrow([[r0, c0], [r1, c1]]) {
  const length = Math.hypot(r1 - r0, c1 - c0);
  if (length === 0) return `M${c0 - 0.14} ${r0 - 0.22}a.14 .14 0 1 1 .28 0l-.09 -.05m.09 .05l.06 -.09`;
  const [x, y] = [(c1 - c0) / length, (r1 - r0) / length];
  /** @param {number} back @param {number} aside */
  const point = (back, aside) => `${c1 - back * x - aside * y} ${r1 - back * y + aside * x}`;
  return `M${point(length - 0.3, 0)}L${point(0.3, 0)}M${point(0.41, 0.08)}L${point(0.3, 0)}L${point(0.41, -0.08)}`;
}

/** @param {Cell[]} move */
const segment = ([[r0, c0], [r1, c1]]) => `M${c0} ${r0}L${c1} ${r1}`;

/** @param {'route' | 'cycle' | 'feeds'} layer @param {Cell[][]} moves Each is a pair of cells. */
export function showArrows(layer, moves) {
  const path = (/** @type {string} */ id) => find(id, SVGPathElement);
  const small = cellPixels < LEAST_ARROWED_PIXELS;
  path(layer).setAttribute('d', moves.map(small && layer === 'route' ? segment : arrow).join(''));
  path('edge').setAttribute('d', ['route', 'cycle', 'feeds'].map((id) => path(id).getAttribute('d')).join(''));
}

/** @param {Cell[]} route */
export const movesOf = (route) => route.slice(1).map((cell, i) => [route[i], cell]);

element('ramp').style.background = GRADIENT;
new ResizeObserver(measureCells).observe(grid);
