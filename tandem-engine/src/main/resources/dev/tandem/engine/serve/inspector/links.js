// Addresses of the repo view, and the lists of links that its pages share.
import {count, h} from './dom.js';

export const address = page => `#repo?${new URLSearchParams(Object.entries(page).filter(([, value]) => value))}`;

/** A file's name, and at most this many of the folders nearest to it. */
export function pathLabel(path, depth = Infinity) {
  const folders = path.split('/');
  const name = folders.pop();
  return [h('strong', {}, name), h('span.folder', {title: path}, folders.slice(-depth).join('/'))];
}

/** A template is its file, and a route or key is known by its name. Any other symbol needs its file too, since names repeat. */
export function symbolLink(graph, path, name) {
  if (!name || (name.includes('.') && path.endsWith(name))) return graph.link({file: path});
  return graph.link({symbol: /^[A-Z]+ \//.test(name) || /\.(properties|ya?ml|json)$/.test(path) ? name : `${path}:${name}`});
}

export const row = (href, label, place, remark) =>
  h('li', {}, h('a.entry', {href}, h('code', {}, label), remark && h('span.muted', {}, remark), h('span.folder', {title: place}, place)));

/** A list with what its answer left out, and why it may be incomplete. */
export function rows(title, items, {omitted = 0, gaps = [], mentions = []} = {}) {
  return [
    title && h('h3', {}, `${title} · ${items.length + omitted || 'none'}`),
    h('ul.rows', {}, items),
    omitted > 0 && h('p.muted', {}, `${count(omitted, 'more result')} did not fit.`),
    mentions.map(each => h('p.muted', {}, `Mentioned at ${each.file_path}:${each.line}`)),
    gaps.map(gap => h('p.muted', {}, gap))];
}
