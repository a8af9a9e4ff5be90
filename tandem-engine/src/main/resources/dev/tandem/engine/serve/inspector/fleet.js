// The fleet view: a card for each agent, the form that spawns one, and one agent beside them.
import {agentPane} from './agent.js';
import {get, pause, post} from './api.js';
import {action, arrows, badge, choose, dollars, empty, h, meter, put, redraw, report} from './dom.js';
import {snapshotLinks, snapshotPage} from './snapshots.js';

const POLL_MS = 1000;
const NEARLY_FULL = 0.8;

function contextMeter(context) {
  if (!context) return h('span.muted', {}, 'Context not measured yet');
  const used = context.used.toLocaleString('en');
  if (!context.window) return h('span.muted', {}, `${used} tokens`);
  const share = context.used / context.window;
  return [
    meter('Context', [[share < NEARLY_FULL ? 'for' : 'against', context.used]], context.window),
    h('span.muted', {}, `${used} of ${context.window.toLocaleString('en')} tokens · ${Math.round(100 * share)}%`)];
}

const card = agent => h('li', {},
  h('a.item.card', {href: `#fleet/${agent.id}`, 'data-key': agent.id, style: {'--class': agent.color}},
    h('span.row', {}, h('strong', {}, agent.name), agent.pendingApprovals.length > 0 && badge('asking'), badge(agent.state)),
    h('span.muted', {}, [agent.class ?? 'no class', agent.provider, agent.costUSD != null && dollars(agent.costUSD)].filter(Boolean).join(' · ')),
    agent.worktree && h('span.subject', {}, agent.worktree.branch),
    contextMeter(agent.context)));

async function spawnForm(workspace, signal, spawned) {
  const {providers, classes} = await get('/fleet/options', signal);
  const field = (label, control) => h('label', {}, label, control);
  const options = pairs => pairs.map(([value, text]) => h('option', {value}, text));
  const submit = action(async event => {
    const form = new FormData(event.target);
    spawned(await post('/fleet', {...Object.fromEntries(form), worktree: form.has('worktree')}));
  });
  return h('form.spawn', {onsubmit: submit},
    empty('Spawn an agent', 'It runs Claude Code, Codex or OpenCode from the server’s PATH, and works on even if the server stops.'),
    field('Name', h('input', {name: 'name', required: true, autocomplete: 'off'})),
    field('Provider', h('select', {name: 'provider'}, options(providers.map(id => [id, id])))),
    field('Class', h('select', {name: 'class'}, options([['', 'None'], ...classes.map(each => [each.name, `${each.name}: ${each.description}`])]))),
    field('Unasked, it may', h('select', {name: 'permissions'}, options([['ask', 'only read'], ['edit', 'read and edit files']]))),
    field('Folder', h('input', {name: 'cwd', required: true, value: workspace})),
    h('label.row', {}, h('input', {type: 'checkbox', name: 'worktree'}), 'In its own git worktree and branch'),
    h('button.primary', {}, 'Spawn'));
}

export function fleetView({workspace, signal}) {
  const list = arrows(h('ul.list.cards', {'aria-label': 'Agents'}));
  const detail = h('section.talk', {'aria-label': 'Agent'});
  let chosen;
  let pane;
  let leaving;
  let asked = 0;

  async function refresh() {
    const turn = ++asked;
    const shown = pane;
    const [agents, snapshots] = await Promise.all([get('/fleet', signal), get('/snapshot', signal)]);
    if (turn !== asked) return;
    redraw(list, [agents, snapshots], () => [
      agents.length ? agents.map(card) : h('li.gap', {}, 'No agents yet.'),
      snapshots.length > 0 && h('li', {}, h('h3', {}, 'Snapshots'), h('ul.snapshots', {}, snapshotLinks(snapshots)))]);
    choose(list, chosen);
    const current = [...agents, ...snapshots].find(each => each.id === chosen);
    if (shown !== pane || !pane) return;
    if (current) return pane.update?.(current);
    leaving.abort();
    pane = undefined;
    put(detail, empty('This was deleted', 'Choose another, or spawn an agent.'));
  }

  async function open([id, part]) {
    leaving?.abort();
    leaving = new AbortController();
    const here = AbortSignal.any([signal, leaving.signal]);
    [chosen, pane] = [id === 'snapshots' ? part : id, undefined];
    try {
      if (id === 'snapshots') pane = put(detail, await snapshotPage(part, here)).firstChild;
      else if (id) pane = await agentPane(detail, id, part, here, () => refresh().catch(report));
      else put(detail, await spawnForm(workspace, here, agent => (location.hash = `fleet/${agent.id}`))).querySelector('input').focus();
      await refresh();
    } catch (error) {
      if (!here.aborted) put(detail, empty(id ? 'This cannot be opened' : 'The fleet cannot be opened', error.message));
    }
  }

  (async () => {
    while (!signal.aborted) await pause(POLL_MS).then(refresh).catch(report);
  })();
  return {node: h('div.split', {}, h('aside', {}, h('div.stack', {}, h('a.button.primary', {href: '#fleet'}, 'New agent')), list), detail), open};
}
