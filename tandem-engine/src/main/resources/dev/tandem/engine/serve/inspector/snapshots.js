// The fleet's snapshots: a list of them, and one with its conversation and files.
import {get, post, request} from './api.js';
import {bubble} from './chat.js';
import {button, count, h, put} from './dom.js';

const taken = snapshot => new Date(snapshot.createdAtMs).toLocaleString();

export const snapshotLinks = snapshots => snapshots.map(snapshot => h('li', {},
  h('a.item', {href: `#fleet/snapshots/${snapshot.id}`, 'data-key': snapshot.id},
    h('strong', {}, snapshot.title), h('span.muted', {}, `${taken(snapshot)} · ${count(snapshot.files.length, 'file')}`))));

export async function snapshotPage(id, signal) {
  const path = `/snapshot/${id}`;
  const snapshot = await get(path, signal);
  const outcome = h('div', {role: 'status'});

  async function restore() {
    let done = await post(`${path}/restore`);
    const before = done.restored.length;
    const overwrite = done.conflicts.length > 0
      && confirm(`These files differ from the snapshot:\n${done.conflicts.join('\n')}\n\nOverwrite them? They are first saved in a new snapshot.`);
    if (overwrite) done = await post(`${path}/restore`, {overwrite});
    put(outcome,
      h('p', {}, `${count(done.restored.length + (overwrite ? before : 0), 'file')} restored.`),
      done.conflicts.map(file => h('p.muted', {}, `${file} was left as it is.`)),
      Object.entries(done.failures).map(([file, cause]) => h('p.problem', {}, `${file}: ${cause}`)));
  }

  async function remove() {
    if (!confirm('Delete this snapshot for good?')) return;
    await request('DELETE', path);
    location.hash = 'fleet';
  }

  return h('div.column', {},
    h('div.heading', {}, h('h2', {}, snapshot.title), h('span.muted.grow', {}, taken(snapshot)), button('Restore files', restore), button('Delete snapshot', remove)),
    h('div.scroll', {tabindex: 0, 'aria-label': 'Snapshot'}, h('div.page', {}, outcome,
      h('h3', {}, 'Files'),
      h('p.muted', {}, snapshot.cwd),
      h('ul', {}, snapshot.files.map(file => h('li', {}, h('code', {}, file))), snapshot.files.length === 0 && h('li.muted', {}, 'None.')),
      h('h3', {}, 'Conversation'),
      snapshot.conversation.map(({role, text}) => bubble(role === 'user' ? role : 'assistant', text)))));
}
