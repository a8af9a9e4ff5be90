// The questions that agents wait on.
import {readLines} from './api.js';
import {argumentList, visible} from './chat.js';
import {diffOf} from './code.js';
import {button, h, put, redraw} from './dom.js';

/** Longer than a double click, so that a click meant for one question cannot answer the one that takes its place. */
const READING_MS = 700;

function edit({path, old_string: before, new_string: after, ...rest}) {
  return [argumentList(rest), diffOf(before, after)];
}

function write({path, content, ...rest}, folder) {
  const node = h('div', {}, diffOf('', content));
  readLines(folder, path).then(
    before => put(node, diffOf(before, content)),
    () => node.prepend(h('p.muted', {}, 'The file is new, or cannot be read here. All of its new text is shown.')));
  return [argumentList(rest), node];
}

function question({id, title, args, folder, answers}, shownAt) {
  const {file_path: otherPath, ...given} = args && typeof args === 'object' ? args : {arguments: args};
  const call = otherPath === undefined || 'path' in given ? args : {path: otherPath, ...given};
  const has = (...names) => names.every(name => typeof call?.[name] === 'string');
  const change = has('path', 'old_string', 'new_string') ? edit(call) : has('path', 'content') && write(call, folder);
  const buttons = answers.map(([label, work], index) =>
    button(label, event => event.timeStamp - shownAt >= READING_MS && work(), index ? 'button' : 'button.primary', id + label));
  buttons.forEach(each => each.setAttribute('aria-disabled', true));
  setTimeout(() => buttons.forEach(each => each.removeAttribute('aria-disabled')), READING_MS);
  return h('div.approval', {role: 'group', 'aria-label': 'Approval'},
    h('strong', {}, title),
    change && h('code.target', {}, visible(call.path)),
    h('div.request', {tabindex: 0, 'aria-label': 'What it asks for'}, change || argumentList(args)),
    h('div.row', {}, buttons));
}

/** Shows the first of the questions, each of which is {id, title, args, folder, answers: [[label, work]]}. */
export function showQuestions(node, questions) {
  const [first] = questions;
  redraw(node, [first?.id, questions.length], () => first && [
    question(first, performance.now()),
    questions.length > 1 && h('p.muted', {}, `${questions.length - 1} more waiting`)]);
}
