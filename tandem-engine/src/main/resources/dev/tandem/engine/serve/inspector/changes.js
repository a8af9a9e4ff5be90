// What a run or a fleet agent has changed.
import {get} from './api.js';
import {diff} from './code.js';
import {count, empty, h} from './dom.js';

/** The controls are shown only if something has changed. */
export async function changes(path, signal, ...controls) {
  const {files, diff: text} = await get(`${path}/diff`, signal);
  return h('div.page', {}, files.length === 0
    ? empty('No changes', 'There is nothing to review.')
    : [h('div.row', {}, h('strong', {}, `${count(files.length, 'file')} changed`), controls), diff(text)]);
}

/** The links between a pane's conversation and its changes. */
export const tabs = (address, part) => h('div.tabs', {}, [['', 'Conversation'], ['changes', 'Changes']].map(([name, label]) =>
  h('a', {href: name ? `${address}/${name}` : address, 'aria-current': `${name === (part ?? '')}`}, label)));
