// Source code with line numbers and colours, and diffs.
import {visible} from './chat.js';
import {h} from './dom.js';

const KEYWORDS = new Set(`abstract and as async await break case catch class const continue def default defer do else elif enum except
  export extends false final finally fn for from fun func function if impl implements import in instanceof interface let match new nil
  none not null object or override package private protected pub public raise return self static struct super switch this throw throws
  trait true try type use val var void when where while with yield`.split(/\s+/));
const HASH_COMMENTS = /\.(py|rb|sh|ya?ml|toml|properties)$/i;
const TOKENS = String.raw`(?<string>"""[^]*?"""|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*')|(?<marker>@\w+)|(?<number>\b\d[\w.]*)|(?<word>[\p{L}_$][\p{L}\p{N}_$]*)|[^]`;
const MAX_COMPARED_LINES = 2000;
const CONTEXT_LINES = 2;

/** One set of rules for all languages, which is right often enough to help the eye. */
function* tokens(path, text) {
  const comment = HASH_COMMENTS.test(path) ? '#.*' : path.endsWith('.sql') ? '--.*' : String.raw`//.*|/\*[^]*?\*/`;
  for (const match of text.matchAll(new RegExp(`(?<comment>${comment})|${TOKENS}`, 'gu'))) {
    const kind = Object.keys(match.groups).find(name => match.groups[name]);
    yield {text: match[0], kind: kind === 'word' ? KEYWORDS.has(match[0]) && 'keyword' : kind};
  }
}

/** linkOf(line, word) gives the address that a name leads to, if any. */
export function source(path, firstLine, text, linkOf = () => undefined) {
  const node = h('pre.source', {tabindex: 0}, h('span.line', {}, `${firstLine}`));
  let line = firstLine;
  for (const token of tokens(path, text)) {
    token.text.split('\n').forEach((piece, index) => {
      if (index > 0) node.append('\n', h('span.line', {}, `${++line}`));
      const href = !token.kind && linkOf(line, piece);
      node.append(href ? h('a', {href}, piece) : token.kind ? h(`span.${token.kind}`, {}, piece) : piece);
    });
  }
  node.normalize();
  return node;
}

export function diff(unified) {
  const kind = line => (/^(diff |--- |\+\+\+ |@@)/.test(line) ? '.header' : {'+': '.added', '-': '.removed'}[line[0]] ?? '');
  return h('pre.diff', {tabindex: 0, 'aria-label': 'Diff'}, unified.replace(/\n$/, '').split('\n').map(line => h(`span${kind(line)}`, {}, visible(line), '\n')));
}

/** Every line of two texts, marked as in a unified diff. */
function compare(old, now) {
  const comparable = Math.max(old.length, now.length) <= MAX_COMPARED_LINES;
  const common = Array.from({length: comparable ? old.length + 1 : 0}, () => new Uint16Array(now.length + 1));
  for (let i = common.length - 2; i >= 0; i--) {
    for (let j = now.length - 1; j >= 0; j--) common[i][j] = old[i] === now[j] ? common[i + 1][j + 1] + 1 : Math.max(common[i + 1][j], common[i][j + 1]);
  }
  const lines = [];
  for (let i = 0, j = 0; i < old.length || j < now.length;) {
    if (i < old.length && old[i] === now[j]) lines.push(` ${old[i++]}`), j++;
    else if (j === now.length || (i < old.length && (!comparable || common[i + 1][j] >= common[i][j + 1]))) lines.push(`-${old[i++]}`);
    else lines.push(`+${now[j++]}`);
  }
  return lines;
}

export function diffOf(before, after) {
  const lines = compare(...[before, after].map(text => (text ? text.replace(/\r?\n$/, '').split(/\r?\n/) : [])));
  const shown = lines.map((line, at) => lines.slice(Math.max(0, at - CONTEXT_LINES), at + CONTEXT_LINES + 1).some(near => near[0] !== ' '));
  return diff(lines.flatMap((line, at) => (shown[at] ? line : shown[at - 1] === false ? [] : '@@')).join('\n'));
}
