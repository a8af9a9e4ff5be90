// One agent of the fleet: its conversation as it streams, its questions and its changes.
import {get, listen, post, request} from './api.js';
import {showQuestions} from './approval.js';
import {changes, tabs} from './changes.js';
import {bubble, composer, note, toolCall, transcript} from './chat.js';
import {badge, button, dollars, h, later, put, redraw} from './dom.js';
import {recall, remember} from './memory.js';

const TAIL = 5000;
const STATUS_EVENTS = /^(state_changed|approval_|context_measured)/;

function parsed(json) {
  try {
    return JSON.parse(json);
  } catch {
    return json;
  }
}

/** Messages that wait for their turn. The log has a message's text only once its turn starts, so the page keeps what it sent. */
function queue(log, box) {
  const waiting = new Map();
  const label = turn => recall(`queued ${turn}`) || 'A message from elsewhere';
  return {
    sent(turn, text) {
      remember(`queued ${turn}`, text);
      waiting.get(turn)?.firstChild.replaceChildren(text);
    },
    add: turn => waiting.set(turn, log.appendChild(h('div.queued', {}, bubble('user', label(turn)), h('p.note', {}, badge('queued'))))),
    start(turn) {
      waiting.get(turn)?.remove();
      waiting.delete(turn);
      remember(`queued ${turn}`, '');
    },
    /** Whether the turn had not started. */
    drop(turn) {
      const edit = () => (box.addText(label(turn)), box.focusText());
      if (waiting.has(turn)) put(waiting.get(turn).lastChild, badge('not sent'), ' ', recall(`queued ${turn}`) && button('Edit again', edit));
      return waiting.delete(turn);
    },
  };
}

function conversation(log, queued) {
  const calls = new Map();
  let draft;
  const discard = () => {
    draft?.remove();
    draft = undefined;
  };
  return {
    queued: ({turn, origin}) => origin === 'host' && queued.add(turn),
    turn_started({turn, text}) {
      queued.start(turn);
      if (text) log.append(bubble('user', text));
    },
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
    turn_ended({turn, outcome, cause}) {
      if (queued.drop(turn)) return;
      draft = undefined;
      if (outcome !== 'completed') log.append(note(`Turn ${outcome}${cause ? `: ${cause}` : '.'}`, outcome === 'failed'));
    },
  };
}

export async function agentPane(pane, id, part, signal, changed) {
  const path = `/fleet/${id}`;
  const first = await get(path, signal);
  const log = transcript();
  const [heading, questions, facts] = [h('div.heading'), h('div.questions'), h('dl')];
  const box = composer(`agent ${id}`, text => post(`${path}/send`, {text}).then(({turnID}) => queued.sent(turnID, text)).then(changed));
  const queued = queue(log, box);
  const command = (name, body) => () => post(`${path}/${name}`, body).then(changed);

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
      button('Snapshot', command('snapshots')),
      button('Stop', () => command('stop')().then(() => log.append(note('Stopped. The next message resumes its session.')))),
      button('Delete', remove)]);
    showQuestions(questions, agent.pendingApprovals.map(question => {
      const answer = allow => () => command(`approvals/${encodeURIComponent(question.id)}`, {allow})().then(box.focusText);
      return {...question, folder: agent.cwd, title: `${agent.name} wants to use ${question.tool}.`, answers: [['Allow', answer(true)], ['Refuse', answer(false)]]};
    }));
    const rows = {
      Provider: agent.provider, Class: agent.class, Model: agent.model, Folder: agent.cwd, Branch: agent.worktree?.branch,
      Cost: agent.costUSD != null && dollars(agent.costUSD), Session: agent.sessionID, Waiting: agent.queuedMessages, Error: agent.error,
    };
    redraw(facts, rows, () => Object.entries(rows).filter(([, value]) => value).map(([name, value]) => [h('dt', {}, name), h('dd', {}, `${value}`)]));
  }

  update(first);
  const body = part === 'changes' ? later(changes(path, signal), 'div.scroll') : log;
  put(pane,
    h('div.column', {}, heading, first.worktree && tabs(`#fleet/${id}`, part), body, questions, box),
    h('div.side', {}, h('h3', {}, 'Agent'), facts));
  box.focusText();
  const handlers = conversation(log, queued);
  listen(`${path}/events?tail=${TAIL}`, null, event => {
    if (!event.parent) handlers[event.type]?.(event);
    if (event.seq > first.lastEventID && STATUS_EVENTS.test(event.type)) changed();
  }, signal);
  return {update};
}
