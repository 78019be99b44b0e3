// Holds the question, keeps it in the URL, and shows it anew after each edit.
import { Answers } from './answers.js';
import { setUpControls, showControls } from './controls.js';
import { complain, find } from './dom.js';
import { setUpEditor } from './editor.js';
import { linkOf, questionOf } from './spelling.js';

/** @typedef {import('./question.js').Question} Question */
/**
 * @typedef {object} Store
 * @property {Question} question
 * @property {(change: (question: Question) => Question) => void} edit If `change` throws, the question is kept.
 */

// Browsers ignore a page that rewrites its URL at every cell of a drag.
const LINK_DELAY_MILLISECONDS = 100;

const firstExample = find('first-example', HTMLAnchorElement).hash;
let linkTimer = 0;

/** @type {Store} */
const store = {
  question: questionOf(firstExample),
  edit(change) {
    try {
      store.question = change(store.question);
    } catch (failure) {
      showControls(store.question);
      complain(failure);
      return;
    }
    clearTimeout(linkTimer);
    linkTimer = setTimeout(() => history.replaceState(null, '', linkOf(store.question)), LINK_DELAY_MILLISECONDS);
    show();
  },
};
const answers = new Answers(store);

function show() {
  showControls(store.question);
  answers.update();
}

function followLink() {
  clearTimeout(linkTimer);
  try {
    store.question = questionOf(location.hash || firstExample);
    show();
  } catch (failure) {
    show();
    complain(failure);
  }
}

setUpControls(store);
setUpEditor(store, (cell) => answers.flow.look(cell));
addEventListener('hashchange', followLink);
followLink();
