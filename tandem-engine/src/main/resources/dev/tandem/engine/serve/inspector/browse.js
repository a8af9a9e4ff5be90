// The pages that browse a repository: its map, routes, files, symbols and paths.
import {source} from './code.js';
import {count, go, h, later} from './dom.js';
import {surroundings} from './drawing.js';
import {pathLabel, row, rows, symbolLink} from './links.js';

const ALL = 2000;
const MAX_SOURCE_CHARS = 200_000;
const SECTIONS = {Module: 'Modules', EntryPoint: 'Entry points', UsedType: 'Most used types', UsedFunction: 'Most used functions'};

const qualified = symbol => (symbol.owner ? `${symbol.owner}.${symbol.label}` : symbol.label);

const doubt = edge => (edge.through ? `through ${edge.through}` : edge.confidence !== 'Extracted' && 'a guess');

function symbolRow(graph, symbol) {
  const href = symbol.kind === 'file' ? graph.link({file: symbol.file_path}) : symbolLink(graph, symbol.file_path, qualified(symbol));
  return row(href, symbol.signature || symbol.label, `${symbol.file_path}:${symbol.line}`, symbol.lines?.[0]?.text);
}

export async function outlinePage(graph, folder) {
  const answer = await graph.ask('outline', {path: folder, limit: 200});
  const entry = each => {
    if (each.kind === 'Module') return row(graph.link({folder: each.file_path || '.'}), `${each.file_path || '.'}/`, count(each.files, 'file'), each.label);
    const href = each.kind === 'EntryPoint' ? graph.link({file: each.file_path}) : symbolLink(graph, each.file_path, each.label);
    return row(href, each.label, each.file_path, each.files > 0 && `used in ${count(each.files, 'file')}`);
  };
  const section = ([kind, title]) => {
    const entries = answer.entries.filter(each => each.kind === kind);
    return entries.length > 0 && rows(title, entries.map(entry));
  };
  return [
    h('h2', {}, folder === '.' ? 'Map of the repository' : `Map of ${folder}`),
    h('p.muted', {}, 'Type a task to see what an agent would read first, or follow a link.'),
    Object.entries(SECTIONS).map(section),
    rows('', [], answer)];
}

export async function routesPage(graph) {
  const answer = await graph.ask('symbol', {kind: 'route', limit: ALL});
  return [h('h2', {}, 'Routes'), rows('Found', answer.results.map(route => symbolRow(graph, route)), answer)];
}

export async function findPage(graph, text) {
  const [symbols, hits] = await Promise.all([graph.ask('symbol', {query: text, limit: 100}), graph.ask('search', {query: text})]);
  const exact = symbols.results.filter(each => each.kind === 'Route' || [each.label, qualified(each)].includes(text));
  if (new Set(exact.map(each => each.file_path + (each.kind === 'Route' ? each.label : ''))).size === 1) {
    return symbolPage(graph, exact[0].kind === 'Route' ? exact[0].label : `${exact[0].file_path}:${qualified(exact[0])}`);
  }
  return [
    h('h2', {}, text),
    rows('Symbols', symbols.results.map(each => symbolRow(graph, each)), {omitted: symbols.omitted}),
    rows('Paths and text', hits.results.map(each => symbolRow(graph, each.signature ? each : {...each, kind: 'file'})), hits)];
}

/** A name in the source leads to its definition, where the graph has an edge for it. */
function definition(graph, each, edges) {
  const linkOf = (line, word) => {
    const edge = edges.find(edge => edge.target === word && edge.source === each.file_path && edge.line === line && edge.target_file);
    return edge && symbolLink(graph, edge.target_file, edge.target_symbol);
  };
  return h('figure', {},
    h('figcaption', {}, h('a', {href: graph.link({file: each.file_path})}, each.file_path), ` lines ${each.start_line}–${each.end_line}`),
    source(each.file_path, each.start_line, each.text, linkOf));
}

export async function symbolPage(graph, symbol) {
  const edges = (direction, relation) => graph.ask('neighbors', {node_or_path: symbol, direction, relation, limit: 500});
  const [{definitions}, used, callers, users, subtypes, tests] = await Promise.all([
    graph.ask('source', {symbol, budget_chars: MAX_SOURCE_CHARS}), edges('out'), ...['calls', 'references', 'extends', 'tests'].map(each => edges('in', each))]);
  const user = ({edge}) => row(symbolLink(graph, edge.source, edge.source_symbol), edge.source_symbol ?? 'top level', `${edge.source}:${edge.line}`, doubt(edge));
  const optional = (title, answer) => answer.neighbors.length > 0 && rows(title, answer.neighbors.map(user), {omitted: answer.omitted});
  return [
    h('h2', {}, definitions.length > 0 ? qualified(definitions[0]) : symbol),
    h('h3', {}, 'Source'),
    definitions.map(each => definition(graph, each, used.neighbors.map(({edge}) => edge).filter(edge => edge.relation !== 'Defines'))),
    rows('Callers', callers.neighbors.map(user), users.neighbors.length > 0 ? {omitted: callers.omitted} : callers),
    optional('Other users', users),
    optional('Subtypes and overrides', subtypes),
    rows('Tests that call it', tests.neighbors.map(user), {omitted: tests.omitted})];
}

async function fileOutline(graph, path) {
  const answer = await graph.ask('outline', {path, limit: ALL});
  const entry = each => {
    const route = /^[A-Z]+ \/\S*/.exec(each.label)?.[0];
    const item = each.kind === 'Symbol'
      ? row(graph.link({symbol: route ?? `${path}:${each.start_line}`}), each.label, `${each.start_line}–${each.end_line}`)
      : row(graph.link({find: each.label}), each.label, `${each.start_line}`);
    item.style.setProperty('--depth', each.depth);
    return item;
  };
  return rows('Outline', answer.entries.map(entry), answer);
}

/** What stands between the file's name and its neighbours is the caller's. */
export async function filePage(graph, path, ...between) {
  return [
    h('h2.path', {}, pathLabel(path)),
    between,
    h('h3', {}, 'Neighbours and impact'),
    later(surroundings(graph, path)),
    later(fileOutline(graph, path)),
    h('h3', {}, 'Source'),
    later(graph.lines(path).then(text => h('figure', {}, source(path, 1, text))))];
}

async function chains(graph, from, to) {
  const answer = await graph.ask('path', {from, to});
  const step = edge => row(
    symbolLink(graph, edge.source, edge.source_symbol), `${edge.source_symbol ?? edge.source} → ${edge.target_symbol ?? edge.target}`, `${edge.source}:${edge.line}`, doubt(edge));
  return [
    answer.chains.map((chain, index) => [h('h3', {}, `Chain ${index + 1}`), h('ol.rows', {}, chain.edges.map(step))]),
    answer.chains.length === 0 && h('p', {}, 'No chain of calls was found.'),
    rows('', [], answer)];
}

export async function pathPage(graph, from, to) {
  const field = (label, value) => h('input', {name: label.toLowerCase(), 'aria-label': label, placeholder: `${label}: a symbol, route or file`, required: true, value});
  const onsubmit = event => {
    event.preventDefault();
    go(graph.link({show: 'path', ...Object.fromEntries(new FormData(event.target))}));
  };
  return [
    h('h2', {}, 'Path'),
    h('form.row.ends', {onsubmit}, field('From', from), field('To', to), h('button.primary', {}, 'Find chains')),
    from && to && later(chains(graph, from, to))];
}
