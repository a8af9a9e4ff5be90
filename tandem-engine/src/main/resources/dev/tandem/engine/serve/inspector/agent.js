// One agent of the fleet: its conversation as it streams, its questions and its snapshots.
import {get, listen, post, request} from './api.js';
import {approval, bubble, composer, note, toolCall, transcript} from './chat.js';
import {badge, button, count, h, put, redraw} from './dom.js';

const TAIL = 5000;
const STATUS_EVENTS = /^(state_changed|approval_|context_measured)/;

function parsed(json) {
  try {
    return JSON.parse(json);
  } catch {
    return json;
  }
}

function conversation(log) {
  const calls = new Map();
  let draft;
  const discard = () => {
    draft?.remove();
    draft = undefined;
  };
  return {
    turn_started: ({text}) => text && log.append(bubble('user', text)),
    text_delta: ({text}) => (draft ??= log.appendChild(bubble('assistant'))).append(text),
    text_discarded: discard,
    text({text}) {
      discard();
      log.append(bubble('assistant', text));
    },
    tool_started: ({call, tool, input}) => calls.set(call, log.appendChild(toolCall(tool, parsed(input)).update('running'))),
    tool_finished: ({call, output, error}) => calls.get(call)?.update(error ? 'error' : 'completed', output),
    file_changed: ({path, change}) => log.append(note(`${path}: ${change}`)),
    warning: ({text}) => log.append(note(text)),
    restarting: ({cause}) => log.append(note(`Restarting: ${cause}`)),
    session_lost: () => log.append(note('The program has lost its session, and with it this conversation.', true)),
    context_threshold: () => log.append(note('The context is nearly full. A snapshot keeps what matters.')),
    turn_ended({outcome, cause}) {
      draft = undefined;
      if (outcome !== 'completed') log.append(note(`Turn ${outcome}${cause ? `: ${cause}` : '.'}`, outcome === 'failed'));
    },
  };
}

export async function agentPane(pane, id, signal, changed) {
  const path = `/fleet/${id}`;
  const first = await get(path, signal);
  const log = transcript();
  const [heading, questions, facts, snapshots] = [h('div.heading'), h('div.questions'), h('dl'), h('ul.snapshots')];
  const box = composer(text => post(`${path}/send`, {text}).then(changed));
  const command = (name, body) => () => post(`${path}/${name}`, body).then(changed);

  async function showSnapshots() {
    const all = await get(`${path}/snapshots`, signal);
    put(snapshots, all.length === 0 ? h('li.muted', {}, 'None yet. A snapshot keeps the conversation and the files that it touched.')
      : all.map(each => h('li', {}, h('strong', {}, new Date(each.createdAtMs).toLocaleString()), h('span.subject', {}, `${each.id} · ${count(each.files.length, 'file')}`))));
  }

  async function remove() {
    if (!confirm(`Delete ${first.name}? Its work and its snapshots stay.`)) return;
    location.hash = 'fleet';
    await request('DELETE', path).then(changed);
  }

  function update(agent) {
    redraw(heading, [agent.state, agent.needsRestart], () => [
      h('h2', {}, agent.name), badge(agent.state),
      agent.state === 'working' && button('Interrupt', command('interrupt')),
      agent.needsRestart && button('Restart', command('restart')),
      button('Snapshot', () => post(`${path}/snapshots`).then(showSnapshots)),
      button('Stop', () => command('stop')().then(() => log.append(note('Stopped. The next message resumes its session.')))),
      button('Delete', remove)]);
    redraw(questions, agent.pendingApprovals, all => all.map(question => {
      const answer = allow => () => command(`approvals/${encodeURIComponent(question.id)}`, {allow})().then(box.focusText);
      return approval(question.id, `${agent.name} wants to use ${question.tool}.`, question.args, [['Allow', answer(true)], ['Refuse', answer(false)]]);
    }));
    const rows = {Provider: agent.provider, Class: agent.class, Model: agent.model, Folder: agent.cwd, Session: agent.sessionID, Waiting: agent.queuedMessages, Error: agent.error};
    redraw(facts, rows, () => Object.entries(rows).filter(([, value]) => value).map(([name, value]) => [h('dt', {}, name), h('dd', {}, `${value}`)]));
  }

  await showSnapshots();
  update(first);
  put(pane, h('div.column', {}, heading, log, questions, box), h('div.side', {}, h('h3', {}, 'Agent'), facts, h('h3', {}, 'Snapshots'), snapshots));
  box.focusText();
  const handlers = conversation(log);
  listen(`${path}/events?tail=${TAIL}`, null, event => {
    if (!event.parent) handlers[event.type]?.(event);
    if (event.seq > first.lastEventID && STATUS_EVENTS.test(event.type)) changed();
  }, signal);
  return {update};
}
