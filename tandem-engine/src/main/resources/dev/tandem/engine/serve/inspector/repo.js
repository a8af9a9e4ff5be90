// The repo view: a task or a name to ask about, and the page that the address names.
import {call, readLines} from './api.js';
import {filePage, findPage, outlinePage, pathPage, routesPage, symbolPage} from './browse.js';
import {bundlePage, rankedFilePage, rankedList} from './bundle.js';
import {arrows, choose, go, h, later, put, textBox} from './dom.js';
import {address} from './links.js';

export function repoView({workspace, signal}) {
  const task = textBox(`task ${workspace}`, 'Task', 'Describe a task, or paste a bug report or a stack trace', 3);
  const name = h('input', {'aria-label': 'Find', placeholder: 'Find a symbol, file, route or @Annotation', required: true, pattern: '.*\\S.*'});
  const status = h('p.muted', {role: 'status'});
  const list = arrows(h('ol.list.ranked', {'aria-label': 'Ranked files'}));
  const pages = h('div.tabs');
  const detail = h('section.detail', {'aria-label': 'Answer', tabindex: -1});
  let asked = {};
  let leaving;

  function page(graph, bundle) {
    if (asked.symbol) return symbolPage(graph, asked.symbol);
    if (asked.find) return findPage(graph, asked.find);
    if (asked.file) return bundle ? bundle.then(answer => rankedFilePage(graph, answer.metadata.structured, asked.file)) : filePage(graph, asked.file);
    if (asked.show === 'routes') return routesPage(graph);
    if (asked.show === 'path') return pathPage(graph, asked.from, asked.to);
    if (bundle && !asked.folder) return bundle.then(answer => bundlePage(graph, answer));
    return outlinePage(graph, asked.folder ?? '.');
  }

  /** The task is ranked anew for each page, so that what is shown is never older than the files. */
  function open(parts, query) {
    leaving?.abort();
    leaving = new AbortController();
    asked = Object.fromEntries(query);
    const here = AbortSignal.any([signal, leaving.signal]);
    const answer = (tool, args) => call(tool, workspace, args, here);
    const graph = {
      lines: (file, first, last) => readLines(workspace, file, first, last, here),
      ask: (tool, args) => answer(`repo.${tool}`, args).then(result => result.metadata.structured),
      link: page => address({task: asked.task, budget: asked.budget, ...page}),
    };
    const bundle = asked.task?.trim() && answer('repo.context_bundle', {task: asked.task, budget_chars: Number(asked.budget) || undefined});
    if (!task.value) task.setText(asked.task ?? '');
    if (!bundle) rankedList(list, status, graph);
    else bundle.then(result => choose(rankedList(list, status, graph, result.metadata.structured), asked.file), () => put(list));
    const hadFocus = detail.contains(document.activeElement);
    put(detail, later(page(graph, bundle))).scrollTop = 0;
    put(pages, [['Map', {folder: '.'}], ['Routes', {show: 'routes'}], ['Path', {show: 'path'}], bundle && ['Bundle', {}]]
      .filter(Boolean).map(([label, target]) => h('a', {href: graph.link(target)}, label)));
    if (hadFocus || document.activeElement === document.body) (query.size > 0 ? detail : task).focus();
  }

  const submit = target => event => {
    event.preventDefault();
    go(address(target()));
  };
  return {
    open,
    node: h('div.split.wide', {},
      h('aside', {},
        h('form.stack', {onsubmit: submit(() => ({task: task.value, budget: asked.budget}))}, task, h('div.row', {}, status, h('button.primary', {}, 'Rank files'))),
        h('form.stack', {onsubmit: submit(() => ({task: asked.task, budget: asked.budget, find: name.value.trim()}))}, name),
        pages, list),
      detail),
  };
}
