// The question on the page. It is a plain value: every edit makes a new one.

/** @typedef {[number, number]} Cell */
/**
 * @typedef {object} Question
 * @property {boolean[][]} walls
 * @property {number[][]} costs A digit for each cell. Only the cost rules read them.
 * @property {Cell} start
 * @property {Cell} end
 * @property {string} moves
 * @property {Record<string, string>} rules Those in force, by flag. A switch has an empty value.
 * @property {string} of
 * @property {string} arithmetic
 * @property {string} mod
 */

export const LONGEST_SIDE = 40;

/**
 * Rules of one family replace each other. Those with a `usual` value take a number.
 * @type {{flag: string, label: string, family?: string, usual?: string, costs?: boolean}[]}
 */
export const RULES = [
  { flag: 'shortest', label: 'Shortest', family: 'best' },
  { flag: 'steps', label: 'Steps', family: 'steps', usual: '10' },
  { flag: 'simple', label: 'No cell twice', family: 'visits' },
  { flag: 'max-steps', label: 'Max steps', family: 'steps', usual: '10' },
  { flag: 'hamiltonian', label: 'Every cell once', family: 'visits' },
  { flag: 'max-turns', label: 'Max turns', usual: '3' },
  { flag: 'stop-at-end', label: 'Stop at the end' },
  { flag: 'breaks', label: 'Break walls', usual: '1' },
  { flag: 'cheapest', label: 'Cheapest', family: 'best', costs: true },
  { flag: 'budget', label: 'Budget', usual: '20', costs: true },
  { flag: 'richest', label: 'Richest', family: 'best', costs: true },
  { flag: 'total', label: 'Exact cost', usual: '20', costs: true },
];

/** @param {Cell} a @param {Cell} b */
export const same = (a, b) => a[0] === b[0] && a[1] === b[1];

/** @param {{walls: boolean[][]}} question @returns {Cell} */
export const lastCell = ({ walls }) => [walls.length - 1, walls[0].length - 1];

/** @param {Question} question */
export const usesCosts = (question) => RULES.some((rule) => rule.costs && rule.flag in question.rules);

/** @param {number} rows @param {number} cols */
export function checkSize(rows, cols) {
  if ([rows, cols].every((side) => Number.isInteger(side) && side >= 1 && side <= LONGEST_SIDE)) return;
  throw new Error(`The playground takes 1 to ${LONGEST_SIDE} rows and columns, not ${rows} x ${cols}.`);
}

/**
 * Keeps what fits. An end in the corner stays in the corner.
 * @param {Question} question @param {number} rows @param {number} cols
 * @returns {Question}
 */
export function resized(question, rows, cols) {
  checkSize(rows, cols);
  /** @template T @param {T[][]} table @param {T} filler */
  const fit = (table, filler) => Array.from({ length: rows }, (_, r) =>
    Array.from({ length: cols }, (__, c) => (r < table.length && c < table[r].length ? table[r][c] : filler)));
  /** @param {Cell} cell @returns {Cell} */
  const inside = ([r, c]) => [Math.min(r, rows - 1), Math.min(c, cols - 1)];
  return {
    ...question,
    walls: fit(question.walls, false),
    costs: fit(question.costs, 1),
    start: inside(question.start),
    end: inside(same(question.end, lastCell(question)) ? [rows, cols] : question.end),
  };
}

/** @template T @param {T[][]} table @param {Cell} cell @param {T} value */
export function withValue(table, cell, value) {
  return table.map((row, r) => row.map((old, c) => (same([r, c], cell) ? value : old)));
}

/**
 * @param {Question} question @param {string} flag
 * @param {string | null} value Null lifts the rule.
 * @returns {Question}
 */
export function withRule(question, flag, value) {
  const rules = { ...question.rules };
  const [{ family }] = RULES.filter((rule) => rule.flag === flag);
  for (const rule of RULES) {
    if (rule.flag === flag || (family && rule.family === family)) delete rules[rule.flag];
  }
  if (value !== null) rules[flag] = value;
  return { ...question, rules };
}

/**
 * @param {Question} question @param {string[]} rows Of `.`, `#`, `S` and `E`.
 * @returns {Question}
 */
export function withBoard(question, rows) {
  checkSize(rows.length, rows.length > 0 ? rows[0].length : 0);
  const walls = rows.map((row) => [...row].map((symbol) => symbol === '#'));
  /** @param {string} mark @param {Cell} otherwise @returns {Cell} */
  const marked = (mark, otherwise) => {
    const all = rows.join('');
    const at = all.indexOf(mark);
    if (at !== all.lastIndexOf(mark)) throw new Error(`The playground takes one ${mark}; the command takes several.`);
    return at < 0 ? otherwise : [Math.floor(at / rows[0].length), at % rows[0].length];
  };
  return {
    ...resized(question, rows.length, rows[0].length),
    walls,
    start: marked('S', [0, 0]),
    end: marked('E', lastCell({ walls })),
  };
}
