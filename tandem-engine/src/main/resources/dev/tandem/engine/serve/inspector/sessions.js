// The sessions view: the list, and one session beside it.
import {get, listen, post} from './api.js';
import {arrows, badge, button, choose, count, empty, h, put, redraw, report} from './dom.js';
import {sessionPane} from './session.js';

const PAGE = 100;
const LIST_EVENTS = /^(server\.connected|permission\.\w+|session\.(created|updated|deleted|run\.(started|finished)))$/;

export function sessionsView({workspace, server, signal}) {
  const list = arrows(h('ul.list', {'aria-label': 'Sessions'}));
  const detail = h('section.talk', {'aria-label': 'Session'});
  let chosen;
  let leaving;
  let asked = 0;

  async function refresh() {
    const turn = ++asked;
    const [sessions, {requests}] = await Promise.all([
      get(`/session?roots=true&page_size=${PAGE}&workspace=${encodeURIComponent(workspace)}`, signal), get('/permission', signal)]);
    const state = session => (requests.some(each => each.sessionID === session.id) ? badge('asking') : session.status === 'running' && badge('running'));
    if (turn !== asked) return;
    redraw(list, [sessions, requests], () => [
      sessions.map(session => h('li', {}, h('a.item', {href: `#sessions/${session.id}`, 'data-key': session.id},
        h('strong', {}, session.title || 'Untitled'),
        h('span.muted', {}, `${session.agent} · ${count(session.messageCount, 'message')} `, state(session))))),
      sessions.length === 0 && h('li.gap', {}, 'No sessions yet.'),
      sessions.length === PAGE && h('li.gap', {}, `These are the latest ${PAGE}.`)]);
    choose(list, chosen);
  }

  async function create() {
    location.hash = `sessions/${(await post('/session', {directory: workspace})).id}`;
  }

  function open([id, part]) {
    leaving?.abort();
    leaving = new AbortController();
    chosen = id;
    choose(list, id);
    if (id) return sessionPane(detail, id, part, AbortSignal.any([signal, leaving.signal]), () => open([id, part]));
    put(detail, server.model
      ? empty('Talk to an agent', `Start a session to watch ${server.model.modelID} work here: its text, its tool calls, its team and its window.`)
      : empty('The server has no model', 'To chat, start it with ', h('code', {}, '--provider anthropic --model NAME'), '. Stored sessions can still be read.'));
    start.focus();
  }

  const start = button('New session', create, 'button.primary');
  listen('/global/event', null, event => LIST_EVENTS.test(event.type) && refresh().catch(report), signal);
  return {node: h('div.split', {}, h('aside', {}, h('div.stack', {}, start), list), detail), open};
}
