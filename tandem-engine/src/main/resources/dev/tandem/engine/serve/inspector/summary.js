// What stands beside a session: its cost, its to-do list, its window and its team.
import {badge, count, dollars, h, meter} from './dom.js';

const WINDOW_PARTS = ['system', 'tools', 'memory', 'history'];

function spent(runs) {
  const sum = field => runs.reduce((total, run) => total + (run.usage[field] ?? 0), 0);
  const tokens = sum('inputTokens') + sum('outputTokens');
  const priced = runs.every(run => run.usage.costUSD != null || run.usage.inputTokens + run.usage.outputTokens === 0);
  return `${count(tokens, 'token')}${priced && tokens > 0 ? `, ${dollars(sum('costUSD'))}` : ''}`;
}

export function usage(runs) {
  return runs.length === 0 ? h('p.muted', {}, 'Nothing yet.') : [
    h('p', {}, `Last run: ${spent(runs.slice(-1))}`),
    runs.length > 1 && h('p.muted', {}, `${count(runs.length, 'run')}: ${spent(runs)}`)];
}

export const todoList = items => items.length > 0 && [
  h('h3', {}, 'To do'),
  h('ul', {}, items.map(item => h(item.done ? 'li.done' : 'li', {}, item.done ? '☑ ' : '☐ ', `${item.text}`)))];

export function windowBar(context) {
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

export function team(member, id, questions) {
  const question = questions.find(each => each.askingSessionID === member.id);
  return h('li', {},
    h('a', {href: `#sessions/${member.id}`, 'data-key': member.id, 'aria-current': `${member.id === id}`},
      h('strong', {}, member.agent), ' ', question ? badge('asking') : member.status === 'running' && badge('running'),
      h('span.subject', {}, question ? `May it use ${question.tool}? ${question.pattern}` : member.title)),
    member.children.length > 0 && h('ul', {}, member.children.map(child => team(child, id, questions))));
}
