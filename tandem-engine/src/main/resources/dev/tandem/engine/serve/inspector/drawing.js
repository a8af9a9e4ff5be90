// Draws a file among its neighbours, in the direction that a change travels: what it uses, the file, what it may
// break, and the tests that would tell.
import {h, svg} from './dom.js';
import {row, rows} from './links.js';

const BOX = {width: 186, height: 24, gapX: 46, gapY: 6, top: 26};
const MAX_ROWS = 7;
const MAX_LABEL = 24;
const RELATIONS = ['imports', 'extends', 'calls', 'references'];

/** Files with the most edges first, each with the reason for its first. */
function tally(items) {
  const files = new Map();
  for (const item of items) files.set(item.path, {...item, ...files.get(item.path), edges: (files.get(item.path)?.edges ?? 0) + 1});
  return [...files.values()].sort((a, b) => b.edges - a.edges);
}

function columns(path, used, impact) {
  const affected = file => ({path: file.file_path, reason: file.reason, via: file.chain.find(edge => edge.source === file.file_path)?.target_file});
  const links = used.flatMap(answer => answer.neighbors).filter(({edge}) => edge.target_file && edge.target_file !== path);
  const tests = impact.likely_test_targets.map(affected).filter(test => test.path !== path);
  const users = tally([...impact.directly_affected, ...impact.import_neighbors, ...impact.config_or_docs].map(affected));
  const {likely_test_targets: omittedTests, ...omittedUsers} = impact.omitted;
  return [
    {kind: 'uses', title: 'It uses', files: tally(links.map(({edge, reason}) => ({path: edge.target_file, reason}))), hasMore: used.some(answer => answer.omitted > 0)},
    {kind: 'self', title: 'This file', files: [{path, reason: ''}]},
    {kind: 'users', title: 'A change may break', hasMore: Object.values(omittedUsers).some(Boolean),
      files: users.filter(user => user.path !== path && !tests.some(test => test.path === user.path))},
    {kind: 'tests', title: 'Tests to run', files: tests, hasMore: omittedTests > 0},
  ];
}

const total = ({files, hasMore}) => (hasMore ? `${files.length} or more` : `${files.length || 'none'}`);

function label(path) {
  const name = [...path.split('/').pop()];
  return name.length <= MAX_LABEL ? name.join('') : `${name.slice(0, MAX_LABEL - 10).join('')}…${name.slice(-9).join('')}`;
}

function curve(from, to, kind) {
  const [x1, y1, x2, y2] = [from.x + BOX.width, from.y + BOX.height / 2, to.x, to.y + BOX.height / 2];
  const middle = (x1 + x2) / 2;
  return svg('path', {class: kind, d: `M${x1},${y1} C${middle},${y1} ${middle},${y2} ${x2},${y2}`});
}

/** Passes under the column between, so that it cannot seem to start there. */
function detour(from, to, floor) {
  const [x1, x2, y2] = [from.x + BOX.width / 2, to.x - 14, to.y + BOX.height / 2];
  return svg('path', {class: 'tests', d: `M${x1},${from.y + BOX.height} V${floor - 6} q0,6 6,6 H${x2 - 6} q6,0 6,-6 V${y2 + 6} q0,-6 6,-6 H${to.x}`});
}

function box(node, linkTo) {
  const link = node.kind !== 'self' && {href: linkTo(node.path), 'aria-label': node.path};
  return svg(link ? 'a' : 'g', {class: `node ${node.kind}`, transform: `translate(${node.x},${node.y})`, ...link},
    svg('title', {}, `${node.path}\n${node.reason}`),
    svg('rect', {width: BOX.width, height: BOX.height, rx: 6}),
    svg('text', {x: 9, y: 16}, label(node.path)));
}

function drawing(all, linkTo) {
  const step = BOX.height + BOX.gapY;
  const height = Math.min(MAX_ROWS, Math.max(...all.map(column => column.files.length)));
  const left = index => 1 + index * (BOX.width + BOX.gapX);
  const [uses, [self], users, tests] = all.map(({kind, files}, index) => files.slice(0, MAX_ROWS).map((file, place, shown) =>
    ({...file, kind, x: left(index), y: BOX.top + step * (place + (height - shown.length) / 2)})));
  const titles = all.map((column, index) => {
    const tail = ` · ${column.files.length > MAX_ROWS ? `${MAX_ROWS} of ` : ''}${total(column)}`;
    return svg('text', {class: 'title', x: left(index), y: 13}, column.title + (column.kind === 'self' ? '' : tail));
  });
  const floor = BOX.top + height * step + 4;
  const lineTo = test => {
    const user = users.find(each => each.path === test.via);
    return user ? curve(user, test, 'tests') : detour(self, test, floor);
  };
  return svg('svg', {class: 'drawing', role: 'group', 'aria-label': 'Neighbours and impact', viewBox: `0 0 ${left(4) - BOX.gapX + 1} ${floor + 2}`},
    titles,
    tests.map(lineTo),
    uses.map(used => curve(used, self, 'uses')),
    users.map(user => curve(self, user, 'users')),
    [...uses, self, ...users, ...tests].map(node => box(node, linkTo)));
}

/** The drawing shows a few files of each column. The lists below it have them all, and take its place on a narrow screen. */
export async function surroundings(graph, path) {
  const [{impact, commands, gaps, mentions}, ...used] = await Promise.all([
    graph.ask('test_targets', {changed_files: [path], limit: 100}),
    ...RELATIONS.map(relation => graph.ask('neighbors', {node_or_path: path, direction: 'out', relation, limit: 500}))]);
  const all = columns(path, used, impact);
  const filled = all.filter(column => column.kind !== 'self' && column.files.length > 0);
  const list = column => h('details.files', {'data-kind': column.kind},
    h('summary', {}, `${column.title} · ${total(column)}`),
    h('ul.rows', {}, column.files.map(file => row(graph.link({file: file.path}), file.path.split('/').pop(), file.path))),
    column.kind === 'tests' && commands.map(({command}) => h('pre.command', {tabindex: 0}, command)));
  return [
    filled.length > 0 ? drawing(all, other => graph.link({file: other})) : h('p.muted', {}, 'The graph knows of no file that uses this one, or that it uses.'),
    filled.map(list),
    rows('', [], {gaps, mentions})];
}
