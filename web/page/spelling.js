// A question as a JSON request, as a command, and as a link.
import { RULES, checkSize, lastCell, same, usesCosts } from './question.js';

/** @typedef {import('./question.js').Question} Question */
/** @typedef {import('./question.js').Cell} Cell */

/**
 * The options that differ from the defaults, by flag. A switch has an empty value.
 * @param {Question} question
 */
function optionsOf(question) {
  /** @type {Record<string, string>} */
  const options = {};
  if (!same(question.start, [0, 0])) options.from = question.start.join();
  if (!same(question.end, lastCell(question))) options.to = question.end.join();
  if (question.moves !== 'right-down') options.moves = question.moves;
  Object.assign(options, question.rules);
  if (question.of !== 'arrivals') options.of = question.of;
  if (question.arithmetic === 'mod') options.mod = question.mod;
  if (question.arithmetic === 'approx') options.approx = '';
  return options;
}

/** @param {string} flag */
const isSwitch = (flag) => flag === 'approx' || RULES.some((rule) => rule.flag === flag && !rule.usual);

/** @param {Question} question @param {string} wall */
const rowsOf = (question, wall) => question.walls.map((row) => row.map((closed) => (closed ? wall : '.')).join(''));

/**
 * The keys of a request, but for its command.
 * @param {Question} question
 * @returns {Record<string, unknown>}
 */
export function requestOf(question) {
  const options = Object.entries(optionsOf(question))
    .map(([flag, value]) => [flag.replace(/-/g, '_'), isSwitch(flag) || value]);
  const costs = usesCosts(question) ? question.costs : undefined;
  return { board: rowsOf(question, '#'), costs, ...Object.fromEntries(options) };
}

/** @param {string} word */
const forShell = (word) => (/^[\w+,./:=-]+$/.test(word) ? word : `'${word.replace(/'/g, "'\\''")}'`);

/** @param {Question} question @param {'count' | 'atlas'} command */
export function commandOf(question, command) {
  const rows = rowsOf(question, '#');
  const board = rows.join('').includes('#') ? [JSON.stringify(rows)] : ['--size', `${rows.length}x${rows[0].length}`];
  const words = ['waycount', command, ...board];
  if (usesCosts(question)) words.push('--costs', JSON.stringify(question.costs));
  for (const [flag, value] of Object.entries(optionsOf(question))) {
    if (flag !== 'of' || command === 'atlas') words.push(`--${flag}`, ...(isSwitch(flag) ? [] : [value]));
  }
  return words.map(forShell).join(' ');
}

/** @param {Question} question */
export function linkOf(question) {
  const parts = new URLSearchParams({ board: rowsOf(question, 'x').join('/'), ...optionsOf(question) });
  if (question.costs.flat().some((cost) => cost !== 1)) {
    parts.set('costs', question.costs.map((row) => row.join('')).join('/'));
  }
  return `#${parts}`.replace(/%2F/g, '/').replace(/%2C/g, ',').replace(/=(&|$)/g, '$1');
}

/**
 * Throws if the link is damaged.
 * @param {string} link
 * @returns {Question}
 */
export function questionOf(link) {
  const parts = new URLSearchParams(link.slice(1));
  /** @param {string} name */
  const damaged = (name) => new Error(`The link is damaged: its "${name}" cannot be read.`);
  const rows = (parts.get('board') || '').split('/');
  /** @param {string} name @param {string[]} lines @param {RegExp} symbols */
  const table = (name, lines, symbols) => {
    const fits = lines.every((line) => line.length === rows[0].length && symbols.test(line));
    if (!fits || lines.length !== rows.length) throw damaged(name);
    return lines.map((line) => [...line]);
  };
  const walls = table('board', rows, /^[.x]+$/).map((row) => row.map((symbol) => symbol === 'x'));
  checkSize(rows.length, rows[0].length);
  /** @param {string} name @param {Cell} otherwise @returns {Cell} */
  const cell = (name, otherwise) => {
    const text = parts.get(name) || otherwise.join();
    const [r, c] = text.split(',').map(Number);
    if (!/^\d+,\d+$/.test(text) || r >= rows.length || c >= rows[0].length) throw damaged(name);
    return [r, c];
  };
  const costs = parts.get('costs') || rows.join('/').replace(/[.x]/g, '1');
  const named = RULES.filter(({ flag }) => parts.has(flag));
  return {
    walls,
    costs: table('costs', costs.split('/'), /^\d+$/).map((row) => row.map(Number)),
    start: cell('from', [0, 0]),
    end: cell('to', lastCell({ walls })),
    moves: parts.has('moves') ? String(parts.get('moves')) : 'right-down',
    rules: Object.fromEntries(named.map(({ flag, usual }) => [flag, usual ? String(parts.get(flag)) : ''])),
    of: parts.get('of') || 'arrivals',
    arithmetic: parts.has('mod') ? 'mod' : parts.has('approx') ? 'approx' : 'exact',
    mod: parts.has('mod') ? String(parts.get('mod')) : '7',
  };
}
