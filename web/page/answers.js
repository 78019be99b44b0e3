// Asks the engine about the question, and shows what comes back.
import { movesOf, showArrows, showBoard } from './board.js';
import { complain, element, find, make } from './dom.js';
import { Flow } from './flow.js';
import { Lane } from './lane.js';
import { RULES, withRule } from './question.js';
import { requestOf } from './spelling.js';

/** @typedef {import('./lane.js').Reply} Reply */

const LONGEST_LARGE_COUNT = 18;
const LONGEST_COUNT = 120;

/** @param {number} amount @param {string} noun */
const counted = (amount, noun) => `${amount} ${noun}${amount === 1 ? '' : 's'}`;

/** @param {string} count @param {string} words */
function showCount(count, words) {
  const cut = count.length > LONGEST_COUNT;
  element('count').textContent = cut ? `${count.slice(0, 20)}…${count.slice(-20)} (${count.length} digits)` : count;
  element('count').classList.toggle('long', count.length > LONGEST_LARGE_COUNT);
  element('count-words').textContent = words;
  element('answer').classList.remove('stale');
}

export class Answers {
  /** @param {import('./main.js').Store} store */
  constructor(store) {
    this.store = store;
    this.lane = new Lane();
    this.flow = new Flow(store, () => this.repaint());
    /** @type {string[][]} */
    this.atlas = [];
    /** @type {Promise<Reply> | null} */
    this.explained = null;
    element('sample').addEventListener('click', () => this.sample().catch(complain));
    element('how').addEventListener('toggle', () => this.explain().catch(complain));
  }

  /** @param {string} command @param {Record<string, unknown>} more */
  ask(command, more = {}) {
    return this.lane.ask({ ...requestOf(this.store.question), command, ...more });
  }

  repaint() {
    showBoard(this.store.question, this.atlas, this.flow.unfilled());
  }

  async update() {
    const { walls } = this.store.question;
    this.lane.nextTurn();
    this.flow.reset();
    this.explained = null;
    // The old numbers stay until the new ones come, so that a drag does not flicker.
    if (this.atlas.length !== walls.length || this.atlas[0].length !== walls[0].length) this.atlas = [];
    element('main').setAttribute('aria-busy', 'true');
    for (const id of ['answer', 'grid']) element(id).classList.add('stale');
    element('message').textContent = '';
    element('finite').replaceChildren();
    showArrows('route', []);
    showArrows('cycle', []);
    this.repaint();
    this.flow.showFeeders();
    const [ofCount, ofAtlas] = await Promise.all([this.updateCount(), this.updateAtlas()]);
    await Promise.all([this.showCycle(ofCount || ofAtlas || []), this.explain()]).catch(complain);
    element('main').setAttribute('aria-busy', 'false');
  }

  /** Gives the cycle, if the count is infinite. */
  updateCount() {
    const { arithmetic, mod } = this.store.question;
    return this.ask('count', { of: undefined }).then(({ count, steps, cost, cycle }) => {
      const words = [`${count === '1' ? 'route' : 'routes'} from S to E`];
      if (steps !== undefined) words.push(`of ${counted(steps, 'move')}`);
      if (cost !== undefined) words.push(`of cost ${cost}`);
      if (arithmetic === 'mod' && count !== 'infinite') words.push(`modulo ${mod}`);
      showCount(count === 'infinite' ? 'Infinitely many' : count, words.join(', '));
      return cycle;
    }, (failure) => {
      showCount('No count', '');
      complain(failure);
    });
  }

  /** Gives a cycle, if a cell is infinite. */
  updateAtlas() {
    return this.ask('atlas').catch((failure) => {
      complain(failure);
      return { atlas: [], cycle: undefined };
    }).then(({ atlas, cycle }) => {
      this.atlas = atlas;
      element('grid').classList.remove('stale');
      this.repaint();
      return cycle;
    });
  }

  explanation() {
    this.explained = this.explained || this.ask('explain', { question: 'atlas' });
    return this.explained;
  }

  async explain() {
    if (!find('how', HTMLDetailsElement).open) return;
    element('explanation').textContent = await this.explanation()
      .then((reply) => reply.explanation, (failure) => failure.message);
  }

  /** @param {import('./question.js').Cell[]} cycle */
  async showCycle(cycle) {
    element('infinite').hidden = cycle.length === 0;
    if (cycle.length === 0) return;
    showArrows('cycle', movesOf(cycle));
    element('cycle-words').textContent =
      `A route can go round ${cycle.join(' → ')} any number of times. Ask a finite question:`;
    const { finite = [] } = await this.explanation();
    element('finite').replaceChildren(...finite.map((option) => {
      const [flag, value = ''] = option.slice(2).split(' ');
      const [{ label }] = RULES.filter((rule) => rule.flag === flag);
      const button = make('button', { title: option }, value ? `${label}: ${value}` : label);
      button.addEventListener('click', () => {
        // The button is about to go, and the focus should not be lost with it.
        element(`rule-${flag}`).focus({ preventScroll: true });
        this.store.edit((question) => withRule(question, flag, value));
      });
      return button;
    }));
  }

  async sample() {
    const exactly = { of: undefined, mod: undefined, approx: undefined };
    const { routes: [route] } = await this.ask('routes', { ...exactly, sample: 1 });
    showArrows('route', movesOf(route));
    element('sum').textContent = route.join(' ');
    element('sum-note').textContent = `A route of ${counted(route.length - 1, 'move')}. Every route is equally likely.`;
  }
}
