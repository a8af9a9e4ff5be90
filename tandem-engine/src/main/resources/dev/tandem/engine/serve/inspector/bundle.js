// A task's bundle: the ranked files, the case for each, and the text that a model would get.
import {filePage} from './browse.js';
import {source} from './code.js';
import {button, count, h, later, meter, put, redraw} from './dom.js';
import {pathLabel} from './links.js';

const MAX_EVIDENCE = 7;
const BUDGETS = [6000, 16000, 32000];

const likely = ({probability}) => `${Math.min(99, Math.round(100 * probability)) || '<1'}% likely`;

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

/** Without a bundle, the list is emptied. */
export function rankedList(list, status, graph, bundle) {
  const files = bundle?.likely_files ?? [];
  put(status, bundle && `${bundle.omitted_files ? `The best ${files.length} of ` : ''}${count(files.length + bundle.omitted_files, 'file')}`);
  redraw(list, [files, graph.link({})], () => files.map((file, index) => h('li', {},
    h('a.item', {href: graph.link({file: file.file_path}), 'data-key': file.file_path},
      h('span.rank', {}, `${index + 1}`),
      h('span.path', {}, pathLabel(file.file_path, 2)),
      meter(likely(file), [['for', file.probability]], 1),
      h('span.reason', {title: file.reason}, `${likely(file)}: ${file.reason}`)))));
  return list;
}

export function bundlePage(graph, {output, metadata: {structured: bundle}}) {
  const copied = h('span.muted', {role: 'status'});
  const copy = () => navigator.clipboard.writeText(output).then(() => put(copied, 'Copied.'));
  return [
    h('h2', {}, 'What a model would get'),
    h('div.row', {},
      h('p.muted', {}, `${output.length.toLocaleString('en')} of ${count(bundle.budget_chars, 'character')}`),
      h('div.tabs', {}, BUDGETS.map(budget => h('a', {href: graph.link({budget}), 'aria-current': `${budget === bundle.budget_chars}`}, budget.toLocaleString('en')))),
      copied, button('Copy', copy)),
    bundle.likely_files.length > 0 && h('p.sureness', {}, `The first file is ${likely(bundle.likely_files[0])} to be one that the work changes.`),
    bundle.likely_files.length === 0 && h('p', {}, 'No file matches. Try the names, messages or words that the code would use.'),
    h('pre.bundle', {tabindex: 0, 'aria-label': 'Bundle'}, output)];
}

export function rankedFilePage(graph, bundle, path) {
  const file = bundle.likely_files.find(each => each.file_path === path);
  const spans = bundle.first_read_spans.filter(span => span.file_path === path);
  const caption = span => (span.kind === 'file' ? h('strong', {}, span.label) : h('a', {href: graph.link({symbol: `${path}:${span.label}`})}, span.label));
  return filePage(graph, path,
    h('h3', {}, 'Why it is here'),
    file ? evidence(file.evidence) : h('p.muted', {}, 'It is not among the ranked files.'),
    spans.length > 0 && h('h3', {}, 'Lines to read'),
    spans.map(span => h('figure.span', {},
      h('figcaption', {}, caption(span), ` lines ${span.start_line}–${span.end_line}`),
      later(graph.lines(path, span.start_line, span.end_line).then(text => source(path, span.start_line, text))))));
}
