// One session: its conversation as it streams, its questions, its team and its window.
import {get, listen, post, request} from './api.js';
import {approval, bubble, composer, note, toolCall, transcript} from './chat.js';
import {badge, button, count, empty, h, meter, put, redraw, report} from './dom.js';

const TAIL = 400;
const WINDOW_PARTS = ['system', 'tools', 'memory', 'history'];

function windowBar(context) {
  if (!context) return h('p.muted', {}, 'It is measured at each step of a run.');
  const {tokens, used, available, omittedMessages, shortenedResults} = context;
  const cuts = [
    omittedMessages > 0 && `${count(omittedMessages, 'early message')} left out`,
    shortenedResults > 0 && `${count(shortenedResults, 'tool result')} shortened`].filter(Boolean);
  return [
    h('p', {}, `${used.toLocaleString('en')} of ${count(available, 'token')}`),
    meter('Window', WINDOW_PARTS.map(part => [part, tokens[part]]), available),
    h('ul.legend', {}, WINDOW_PARTS.map(part => h('li', {}, h('i', {'data-part': part}), part, h('span.number', {}, tokens[part].toLocaleString('en'))))),
    h(cuts.length ? 'p.cut' : 'p.muted', {}, cuts.length ? `Cut: ${cuts.join('; ')}.` : 'Nothing was cut.'),
    context.windowSource === 'default' && h('p.muted', {}, 'The size is assumed. Set it with --context-window.')];
}

function team(node, id) {
  return h('li', {},
    h('a', {href: `#sessions/${node.id}`, 'data-key': node.id, 'aria-current': `${node.id === id}`},
      h('strong', {}, node.agent), ' ', node.status === 'running' && badge('running'), h('span.subject', {}, node.title)),
    node.children.length > 0 && h('ul', {}, node.children.map(child => team(child, id))));
}

/** Messages by id. Events may repeat what was loaded, so each is safe to apply twice. */
function conversation(log) {
  const stored = new Set();
  const drafts = new Map();
  const calls = new Map();

  function showCall(part) {
    const node = calls.get(part.id) ?? toolCall(part.tool, part.args);
    calls.set(part.id, node);
    if (!node.finished) node.update(part.state, part.result ?? part.error);
    node.finished ||= part.state === 'completed' || part.state === 'error';
    return node;
  }

  function discard(messageId) {
    drafts.get(messageId)?.node.remove();
    drafts.delete(messageId);
  }

  function add({info, parts}) {
    if (stored.has(info.id)) return;
    stored.add(info.id);
    discard(info.id);
    for (const part of parts) {
      if (part.type === 'tool') log.append(showCall(part));
      else if (part.type === 'file') log.append(bubble(info.role, `[${part.mime}]`));
      else if (part.text.trim()) log.append(bubble(part.type === 'text' ? info.role : 'reasoning', part.text));
    }
  }

  function update({part, role}) {
    if (part.type === 'tool') return showCall(part);
    if (role !== 'assistant' || stored.has(part.messageID)) return;
    if (!drafts.has(part.messageID)) drafts.set(part.messageID, {node: log.appendChild(h('div.draft'))});
    const draft = drafts.get(part.messageID);
    draft[part.type] ??= draft.node.appendChild(bubble(part.type === 'text' ? role : 'reasoning'));
    draft[part.type].append(part.text);
  }

  return {add, update, discard, discardAll: () => [...drafts.keys()].forEach(discard)};
}

export async function sessionPane(pane, id, signal, reload) {
  const path = `/session/${id}`;
  let session;
  let agents;
  try {
    session = await get(`${path}?tail=${TAIL}`, signal);
    agents = await get(`/agent?directory=${encodeURIComponent(session.directory)}`, signal);
  } catch (error) {
    return signal.aborted || put(pane, empty('This session cannot be opened', error.message));
  }
  const log = transcript();
  const messages = conversation(log);
  const [heading, questions, windowPart, teamPart] = [h('div.heading'), h('div.questions'), h('div.window'), h('ul.team')];
  const agent = h('select', {'aria-label': 'Agent'}, agents
    .filter(each => each.mode !== 'subagent' && !each.hidden)
    .map(each => h('option', {selected: each.name === session.agent}, each.name)));
  const box = composer(text => post(`${path}/prompt_async`, {agent: agent.value, parts: [{type: 'text', text}]}), agent);
  const pending = new Map();

  async function remove() {
    if (!confirm('Delete this session for good?')) return;
    await request('DELETE', path);
    location.hash = 'sessions';
  }

  function showHeading(changes) {
    const {title, status} = Object.assign(session, changes);
    redraw(heading, [title, status], () => [
      h('h2', {}, title || 'Untitled'), badge(status),
      status === 'running' ? button('Cancel', () => post(`${path}/cancel`)) : button('Delete', remove)]);
  }

  function showQuestions() {
    const answer = (question, reply) => () => post(`/permission/${question.id}/reply`, {reply}).then(box.focusText);
    redraw(questions, [...pending.values()], all => all.map(question =>
      approval(question.id, `${question.agentID} wants to use ${question.tool}. It asks because ${question.reason}.`, question.args,
        [['Allow once', answer(question, 'once')], ['Always', answer(question, 'always')], ['Reject', answer(question, 'reject')]])));
  }

  async function showTeam() {
    const root = await get(`${path}/lineage`, signal);
    const find = node => (node.id === session.id ? node : node.children.map(find).find(Boolean));
    showHeading({title: find(root).title});
    redraw(teamPart, root, () => team(root, session.id));
  }

  const handlers = {
    'message.updated': ({message}) => messages.add(message),
    'message.part.updated'(properties) {
      messages.update(properties);
      if (properties.part.tool === 'task') showTeam().catch(report);
    },
    'session.context': context => put(windowPart, windowBar(context)),
    'session.status': ({status}) => showHeading({status}),
    'session.run.started': () => showTeam().catch(report),
    'session.subagent.started': () => showTeam().catch(report),
    'session.warning': ({message}) => log.append(note(message)),
    'session.retry'({messageID, cause}) {
      messages.discard(messageID);
      log.append(note(`Trying again: ${cause}`));
    },
    'session.run.finished'({status, error}) {
      messages.discardAll();
      if (status !== 'completed') log.append(note(error ?? 'Cancelled.', Boolean(error)));
      showTeam().catch(report);
    },
    'permission.asked': question => showQuestions(pending.set(question.id, question)),
    'permission.replied': ({requestID}) => showQuestions(pending.delete(requestID)),
    'server.events.lost': () => setTimeout(() => signal.aborted || reload(), 1000),
  };

  if (session.messageCount > TAIL) log.append(note(`Only the last ${TAIL} messages are shown.`));
  session.messages.forEach(messages.add);
  put(windowPart, windowBar(session.context));
  showHeading({});
  put(pane, h('div.column', {}, heading, log, questions, !session.parentID && box),
    h('div.side', {}, h('h3', {}, 'Window'), windowPart, h('h3', {}, 'Team'), teamPart));
  box.focusText();
  showTeam().catch(report);
  listen(`/event?sessionID=${id}`, session.lastEventID, event => handlers[event.type]?.(event.properties), signal);
}
