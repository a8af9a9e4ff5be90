// Builds the page. Strings only ever become text nodes or attribute values, and the page's policy forbids parsing
// them as HTML, so nothing from a repository or a model can become markup.
import {recall, remember} from './memory.js';

function fill(node, properties, children) {
  for (const [name, value] of Object.entries(properties)) {
    if (name.startsWith('on')) node.addEventListener(name.slice(2), value);
    else if (name === 'style') Object.entries(value).forEach(([key, each]) => node.style.setProperty(key, each));
    else if (value !== false && value != null) node.setAttribute(name, value === true ? '' : value);
  }
  return put(node, children);
}

/** Replaces a node's children. Lists are flattened, and what is false or missing is left out. */
export function put(node, ...children) {
  node.replaceChildren(...children.flat(Infinity).filter(child => child !== false && child !== '' && child != null));
  return node;
}

/** An element, as in h('button.primary', {onclick}, 'Send'). */
export function h(selector, properties = {}, ...children) {
  const [tag, ...classes] = selector.split('.');
  return fill(document.createElement(tag), {class: classes.join(' ') || null, ...properties}, children);
}

export function svg(tag, properties = {}, ...children) {
  return fill(document.createElementNS('http://www.w3.org/2000/svg', tag), properties, children);
}

/** Draws again only if the data has changed, and keeps the focus on the element with the same data-key. */
export function redraw(node, data, draw) {
  const drawn = JSON.stringify(data);
  if (node.drawn === drawn) return;
  node.drawn = drawn;
  const key = node.contains(document.activeElement) && document.activeElement.dataset.key;
  put(node, draw(data));
  if (key) node.querySelector(`[data-key="${CSS.escape(key)}"]`)?.focus();
}

export function report(error) {
  if (error.name === 'AbortError') return;
  const alert = document.getElementById('alert');
  put(alert, h('span', {}, error.message), h('button', {type: 'button', onclick: clearReport}, 'Dismiss'));
  alert.hidden = false;
  alert.isOutage = error.isOutage;
}

export function clearOutage() {
  if (document.getElementById('alert').isOutage) clearReport();
}

/** Shows a part once it has loaded, or else why it could not. */
export function later(promise, selector = 'div') {
  const node = h(selector, {}, h('p.muted', {}, 'Loading…'));
  promise.then(content => put(node, content), error => put(node, h('p.problem', {}, error.message)));
  return node;
}

/** Shows the page at an address, anew if it is the present one. */
export function go(address) {
  if (location.hash === address) dispatchEvent(new HashChangeEvent('hashchange'));
  else location.hash = address;
}

export function clearReport() {
  document.getElementById('alert').hidden = true;
}

/** An event handler that runs one at a time, and reports its failure. */
export function action(work) {
  let busy = false;
  return async event => {
    event?.preventDefault();
    if (busy) return;
    busy = true;
    clearReport();
    try {
      await work(event);
    } catch (error) {
      report(error);
    } finally {
      busy = false;
    }
  };
}

export const button = (label, work, selector = 'button', key = label) =>
  h(selector, {type: 'button', 'data-key': key, onclick: action(work)}, label);

export const empty = (title, ...advice) => h('div.empty', {}, h('h2', {}, title), h('p', {}, advice));

export const badge = state => h('span.badge', {'data-state': state}, state);

export const count = (number, noun) => `${number.toLocaleString('en')} ${noun}${number === 1 ? '' : 's'}`;

export const dollars = amount => `$${amount.toFixed(amount < 1 ? 4 : 2)}`;

/** A text box in which Enter submits, and Shift+Enter starts a line. Its text is remembered under the key. */
export function textBox(key, label, placeholder, rows) {
  const box = h('textarea', {
    'aria-label': label, placeholder, rows, required: true,
    oninput: () => box.setText(box.value),
    onkeydown(event) {
      if (event.key === 'Enter' && !event.shiftKey && !event.isComposing) {
        event.preventDefault();
        event.target.form.requestSubmit();
      }
    },
  });
  box.setText = text => {
    if (box.value !== text) box.value = text;
    box.setCustomValidity(text && !text.trim() ? 'Type something other than spaces.' : '');
    remember(key, text);
  };
  box.setText(recall(key));
  return box;
}

/** Lets the arrow keys move among a list's links and buttons. */
export function arrows(list) {
  list.addEventListener('keydown', event => {
    const step = {ArrowDown: 1, ArrowUp: -1}[event.key];
    if (!step) return;
    event.preventDefault();
    const items = [...list.querySelectorAll('a, button')];
    items[items.indexOf(document.activeElement) + step]?.focus();
  });
  return list;
}

/** Marks one of a list's items as the chosen one. */
export function choose(list, key) {
  list.querySelectorAll('[data-key]').forEach(item => item.setAttribute('aria-current', item.dataset.key === key));
}

/** A bar of [name, amount] parts out of a whole. */
export function meter(label, parts, whole) {
  const used = parts.reduce((sum, [, amount]) => sum + amount, 0);
  return h('div.meter', {role: 'meter', 'aria-label': label, 'aria-valuenow': used, 'aria-valuemin': 0, 'aria-valuemax': whole},
    parts.map(([name, amount]) => h('i', {'data-part': name, style: {width: `${Math.min(100, 100 * amount / whole)}%`}})));
}
