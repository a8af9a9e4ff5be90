// One session: its conversation or its changes, its questions, and its summary.
import {get, listen, post, request} from './api.js';
import {showQuestions} from './approval.js';
import {changes, tabs} from './changes.js';
import {composer, note, transcript} from './chat.js';
import {badge, button, count, empty, h, later, put, redraw, report} from './dom.js';
import {messageLog} from './messages.js';
import {team, todoList, usage, windowBar} from './summary.js';

const TAIL = 400;
const RESUMABLE = ['model_error', 'storage_error'];
const TEAM_EVENTS = /^(permission\.|session\.(updated|run\.(started|finished)))/;

export async function sessionPane(pane, id, part, signal, reload) {
  const path = `/session/${id}`;
  let session;
  let agents;
  try {
    session = await get(`${path}?tail=${TAIL}`, signal);
    agents = await get(`/agent?directory=${encodeURIComponent(session.directory)}`, signal);
  } catch (error) {
    return signal.aborted || put(pane, empty('This session cannot be opened', error.message), error.status ? null : button('Try again', reload));
  }
  const log = transcript();
  const [heading, questions, usagePart, todoPart, windowPart, teamPart] =
    ['div.heading', 'div.questions', 'div.usage', 'div.todo', 'div.window', 'ul.team'].map(selector => h(selector));
  const messages = messageLog(log, call => call.tool === 'todo' && Array.isArray(call.args.items) && put(todoPart, todoList(call.args.items)));
  const agent = h('select', {'aria-label': 'Agent'}, agents
    .filter(each => each.mode !== 'subagent' && !each.hidden)
    .map(each => h('option', {selected: each.name === session.agent}, each.name)));
  const box = composer(`session ${id}`, send, agent);
  let asked = 0;

  /** A message goes into the live run, if there is one that still takes it. */
  async function send(text) {
    if (session.status === 'running' && (await post(`${path}/steer`, {text})).accepted) {
      log.append(note(`Sent into the run, which reads it at its next step: ${text}`));
    } else {
      await post(`${path}/prompt_async`, {agent: agent.value, parts: [{type: 'text', text}]});
    }
  }

  async function remove() {
    if (!confirm('Delete this session for good?')) return;
    await request('DELETE', path);
    location.hash = 'sessions';
  }

  async function undo() {
    if (!confirm('Put these files back as they were before the run?')) return;
    const {restored} = await post(`${path}/undo`);
    put(pane.querySelector('.page'), empty('Undone', `${count(restored.length, 'file')} put back.`)).tabIndex = -1;
  }

  function showHeading(isAsking) {
    const last = session.runs.at(-1);
    const running = session.status === 'running';
    const cutOff = last?.status === 'unfinished';
    const failed = last?.status === 'ended' && !['completed', 'cancelled'].includes(last.reason);
    const state = isAsking ? 'asking' : running ? 'running' : cutOff ? 'unfinished' : failed ? 'failed' : 'idle';
    const resumable = !running && !session.parentID && (cutOff || RESUMABLE.includes(last?.reason));
    redraw(heading, [session.title, state, running, resumable], () => [
      h('h2', {}, session.title || 'Untitled'), badge(state),
      resumable && button('Resume', () => post(`${path}/resume`), 'button.primary'),
      running ? button('Cancel', () => post(`${path}/cancel`)) : button('Delete', remove)]);
  }

  function asQuestion(question) {
    const answer = reply => () => post(`/permission/${question.id}/reply`, {reply}).finally(refresh).then(box.focusText);
    return {
      id: question.id, args: question.args, folder: session.directory,
      title: `${question.agentID} wants to use ${question.tool}. It asks because ${question.reason}.`,
      answers: [['Allow once', answer('once')], ['Always', answer('always')], ['Reject', answer('reject')]],
    };
  }

  async function refresh() {
    const turn = ++asked;
    const [now, root, {requests}] = await Promise.all([`${path}?tail=0`, `${path}/lineage`, '/permission'].map(each => get(each, signal)));
    if (turn !== asked) return;
    session = now;
    const ofTeam = requests.filter(each => each.sessionID === root.id);
    const own = ofTeam.filter(each => !session.parentID || each.askingSessionID === session.id);
    showHeading(own.length > 0);
    showQuestions(questions, own.map(asQuestion));
    put(usagePart, usage(session.runs));
    redraw(teamPart, [root, ofTeam], () => team(root, session.id, ofTeam));
  }

  const handlers = {
    'message.updated': ({message}) => messages.add(message),
    'message.part.updated': messages.update,
    'session.context': context => put(windowPart, windowBar(context)),
    'session.status': ({status}) => (session.status = status),
    'session.warning': ({message}) => log.append(note(message)),
    'session.run.started': ({runID}) => messages.reopen(runID),
    'session.retry'({messageID, cause}) {
      messages.discard(messageID);
      log.append(note(`Trying again: ${cause}`));
    },
    'session.run.finished': ({runID, reason, error}) => messages.end(runID, reason, error),
    'session.deleted': () => put(pane, empty('This session was deleted', 'Choose another, or start a new one.')),
  };

  function hear({type, properties}) {
    if (type === 'server.events.lost') return setTimeout(() => signal.aborted || reload(), 1000);
    if (properties.sessionID === session.id) handlers[type]?.(properties);
    if (TEAM_EVENTS.test(type) && heading.isConnected) refresh().catch(report);
  }

  if (session.messageCount > TAIL) log.append(note(`Only the last ${TAIL} messages are shown.`));
  messages.load(session.messages, session.runs);
  put(windowPart, windowBar(session.context));
  showHeading(false);
  const body = part === 'changes' ? later(changes(path, signal, button('Undo', undo)), 'div.scroll') : log;
  put(pane,
    h('div.column', {}, heading, tabs(`#sessions/${id}`, part), body, questions, !session.parentID && box),
    h('div.side', {}, h('h3', {}, 'Usage'), usagePart, todoPart, h('h3', {}, 'Window'), windowPart, h('h3', {}, 'Team'), teamPart));
  box.focusText();
  refresh().catch(report);
  listen('/event', session.lastEventID, hear, signal);
}
