// A session's messages as they stream, with how each run ended.
import {bubble, note, toolCall} from './chat.js';
import {h} from './dom.js';

const ENDINGS = {cancelled: 'Cancelled.', truncated: 'The answer was cut short.', refused: 'The model declined to answer.'};

/** The wire gives a call that was not allowed as an error whose text starts so. */
const stateOf = part => (part.state === 'error' && part.error?.startsWith('Denied') ? 'denied' : part.state);

function ending(reason, detail) {
  return reason !== 'completed' && note(reason === 'cancelled' ? ENDINGS[reason] : [ENDINGS[reason] ?? 'The run failed.', detail].join(' '), reason !== 'cancelled');
}

/** Events may repeat what was loaded, so each is safe to apply twice. onCall hears of each call that has succeeded. */
export function messageLog(log, onCall) {
  const stored = new Set();
  const ended = new Set();
  const drafts = new Map();
  const calls = new Map();

  function showCall(part) {
    const node = calls.get(part.id) ?? toolCall(part.tool, part.args);
    calls.set(part.id, node);
    if (!node.finished) node.update(stateOf(part), part.result ?? part.error);
    if (!node.finished && part.state === 'completed') onCall(part);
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

  /** Text that had streamed stays on the page, though the session does not have it. */
  function end(runID, reason, detail) {
    if (ended.has(runID)) return;
    ended.add(runID);
    drafts.forEach(draft => draft.node.append(note('This part of an answer was not stored.')));
    drafts.clear();
    log.append(ending(reason, detail) || '');
  }

  /** Each run's ending goes before the first message of the next. */
  function load(messages, runs) {
    let next = 0;
    runs.forEach((run, index) => {
      const until = runs[index + 1]?.startedAtMs ?? Infinity;
      while (next < messages.length && messages[next].info.time.created < until) add(messages[next++]);
      if (run.status === 'ended' && (next > 0 || index === runs.length - 1)) end(run.runID, run.reason, run.detail);
    });
    messages.slice(next).forEach(add);
  }

  return {load, add, update, discard, end, reopen: runID => ended.delete(runID)};
}
