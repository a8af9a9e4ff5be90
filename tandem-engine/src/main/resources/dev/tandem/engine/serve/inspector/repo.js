// The repo view: a task, its ranked files, and the case for each.
import {tool} from './api.js';
import {action, arrows, choose, count, empty, h, meter, put, textBox} from './dom.js';
import {drawing} from './drawing.js';

const MAX_EVIDENCE = 7;

/** Kept while another view is shown. */
let lastTask = '';

/** A file's name, and at most this many of the folders nearest to it. */
function pathLabel(path, depth = Infinity) {
  const folders = path.split('/');
  const name = folders.pop();
  return [h('strong', {}, name), h('span.folder', {title: path}, folders.slice(-depth).join('/'))];
}

function evidence(parts) {
  const largest = Math.max(...parts.map(part => Math.abs(part.points)));
  const rest = parts.slice(MAX_EVIDENCE);
  const shown = rest.length < 2 ? parts : [
    ...parts.slice(0, MAX_EVIDENCE),
    {description: count(rest.length, 'weaker signal'), points: rest.reduce((sum, part) => sum + part.points, 0)}];
  return h('div.evidence', {}, shown.map(({description, points}) => [
    h('span', {}, description),
    meter(description, [[points < 0 ? 'against' : 'for', Math.abs(points)]], largest),
    h('span.number', {}, `${points < 0 ? '−' : '+'}${Math.abs(points).toFixed(2)}`)]));
}

/** Shows a part once it has loaded, or else why it could not. */
function later(promise) {
  const node = h('div', {}, h('p.muted', {}, 'Loading…'));
  promise.then(content => put(node, content), error => put(node, h('p.problem', {}, error.message)));
  return node;
}

export function repoView({workspace, signal}) {
  const task = textBox('Task', 'Describe a task, or paste a bug report or a stack trace', 3);
  const status = h('p.muted', {role: 'status'});
  const list = arrows(h('ol.list.ranked', {'aria-label': 'Ranked files'}));
  const detail = h('section.detail', {'aria-label': 'File'},
    empty('What should an agent read first?', 'Type a task and press Enter. You get the ranked files, the evidence for each, the lines to read, and what a change there would reach.'));
  const ask = (name, args) => tool(name, workspace, args, signal);
  let bundle;

  async function source(span) {
    const text = await ask('read', {path: span.file_path, offset: span.start_line, limit: span.end_line - span.start_line + 1});
    const lines = text.split('\n').map(line => /^(\d+)\t(.*)$/s.exec(line)).filter(Boolean);
    return h('pre.source', {tabindex: 0}, lines.map(([, number, code]) => [h('span.line', {}, number), code, '\n']));
  }

  async function surroundings(path) {
    const [{neighbors}, impact] = await Promise.all([
      ask('repo.neighbors', {node_or_path: path, limit: 500}),
      ask('repo.impact', {changed_files: [path], limit: 100})]);
    return drawing(path, neighbors, impact, other => {
      show(other);
      detail.querySelector('h2').focus();
    });
  }

  function show(path) {
    const file = bundle.likely_files.find(each => each.file_path === path);
    const spans = bundle.first_read_spans.filter(span => span.file_path === path);
    choose(list, path);
    put(detail,
      h('h2.path', {tabindex: -1}, pathLabel(path)),
      h('h3', {}, 'Why it is here'),
      file ? evidence(file.evidence) : h('p.muted', {}, 'It is not among the ranked files.'),
      h('h3', {}, 'Neighbours and impact'),
      later(surroundings(path)),
      spans.length > 0 && h('h3', {}, 'Lines to read'),
      spans.map(span => h('figure', {},
        h('figcaption', {}, h('strong', {}, span.label), ` lines ${span.start_line}–${span.end_line}`),
        later(source(span)))));
    detail.scrollTop = 0;
  }

  async function rank() {
    lastTask = task.value;
    put(status, 'Ranking…');
    bundle = await ask('repo.context_bundle', {task: task.value, budget_chars: 40000}).finally(() => put(status));
    const files = bundle.likely_files;
    const scores = files.map(file => file.score);
    const [best, least] = [Math.max(...scores), Math.min(0, ...scores)];
    put(status, `${bundle.omitted_files ? `The best ${files.length} of ` : ''}${count(files.length + bundle.omitted_files, 'file')}`);
    put(list, files.map((file, index) => h('li', {},
      h('button.item', {type: 'button', 'data-key': file.file_path, onclick: () => show(file.file_path)},
        h('span.rank', {}, `${index + 1}`),
        h('span.path', {}, pathLabel(file.file_path, 2)),
        meter('Score', [['for', file.score - least]], best - least || 1),
        h('span.reason', {title: file.reason}, file.reason)))),
      files.length > 0 && bundle.gaps.map(gap => h('li.gap', {}, gap)));
    if (files.length > 0) show(files[0].file_path);
    else put(detail, empty('No file matches', bundle.gaps.join(' '), ' Try the names, messages or words that the code would use.'));
  }

  const form = h('form.stack', {onsubmit: action(rank)}, task, h('div.row', {}, status, h('button.primary', {}, 'Rank files')));
  task.value = lastTask;
  if (lastTask) action(rank)();
  return {node: h('div.split.wide', {}, h('aside', {}, form, list), detail), open: () => task.focus()};
}
