// The parts of a conversation, for sessions and for the fleet.
import {action, badge, h, put, textBox} from './dom.js';

const NEAR_END_PIXELS = 80;

/** Characters that hide or reorder text could make a command look like another. */
export const visible = text => text.replace(/[\p{Cc}\p{Cf}]/gu, char =>
  '\n\t'.includes(char) ? char : `<U+${char.codePointAt(0).toString(16).toUpperCase().padStart(4, '0')}>`);

const plain = value => visible(typeof value === 'string' ? value : JSON.stringify(value));

const entries = args => (args && typeof args === 'object' ? Object.entries(args) : [['arguments', args ?? '']]);

export const argumentList = args => entries(args).length > 0 && h('dl', {}, entries(args).map(([name, value]) => [h('dt', {}, visible(name)), h('dd', {}, plain(value))]));

export const bubble = (role, text = '') => h(`div.bubble.${role}`, {}, text);

export const note = (text, isProblem) => h(isProblem ? 'p.note.problem' : 'p.note', {}, text);

/** A tool call that folds open. Its update(state, output) shows how it went. */
export function toolCall(name, args) {
  const state = h('span');
  const output = h('pre', {hidden: true});
  const node = h('details.call', {},
    h('summary', {}, h('strong', {}, name), h('span.subject', {}, plain(entries(args)[0]?.[1] ?? '')), state),
    argumentList(args), output);
  node.update = (now, text) => {
    put(state, badge(now));
    put(output, text).hidden = !text;
    return node;
  };
  return node;
}

/** A log that stays at its end while the reader does. */
export function transcript() {
  const node = h('div.transcript', {role: 'log', 'aria-label': 'Conversation', tabindex: 0});
  let following = true;
  let lastTop = 0;
  let frame;
  node.addEventListener('scroll', () => {
    const atEnd = node.scrollHeight - node.scrollTop - node.clientHeight < NEAR_END_PIXELS;
    following = atEnd || (following && node.scrollTop >= lastTop);
    lastTop = node.scrollTop;
  });
  // To ask for the height lays the page out, so it is asked once for each frame and not for each change.
  const follow = () => {
    cancelAnimationFrame(frame);
    frame = requestAnimationFrame(() => following && node.scrollTo(0, node.scrollHeight));
  };
  new MutationObserver(follow).observe(node, {childList: true, subtree: true});
  new ResizeObserver(follow).observe(node);
  return node;
}

/** The message box. What was typed stays there if it could not be sent. */
export function composer(key, send, ...controls) {
  const text = textBox(key, 'Message', 'Enter sends; Shift+Enter starts a line', 2);
  const submit = action(async () => {
    const sent = text.value;
    await send(sent);
    if (text.value.startsWith(sent)) text.setText(text.value.slice(sent.length));
  });
  const form = h('form.composer', {onsubmit: submit}, text, controls, h('button.primary', {}, 'Send'));
  return Object.assign(form, {focusText: () => text.focus(), addText: more => text.setText([text.value, more].filter(Boolean).join('\n'))});
}
