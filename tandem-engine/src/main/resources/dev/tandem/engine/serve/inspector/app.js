// The frame: token, theme, workspace, and which view the address names.
import {get, setToken} from './api.js';
import {action, button, clearReport, empty, h, put, report} from './dom.js';
import {fleetView} from './fleet.js';
import {recall, remember} from './memory.js';
import {repoView} from './repo.js';
import {sessionsView} from './sessions.js';

const VIEWS = new Map([['repo', repoView], ['sessions', sessionsView], ['fleet', fleetView]]);
const main = document.querySelector('main');
const workspaces = document.getElementById('workspace');
const themeButton = document.getElementById('theme');
let server;
let shown;

function setTheme(theme) {
  document.documentElement.dataset.theme = theme;
  themeButton.textContent = theme === 'dark' ? 'Light' : 'Dark';
}

const lastAddress = view => recall(`address ${view}`) || `#${view}`;

/** A view gets {workspace, server, signal}, and gives {node, open(parts, query)}. The signal fires when it is left. */
function route() {
  if (location.hash.startsWith('#token=')) return connect();
  if (!server) return;
  const [, path, query] = /^#?([^?]*)\??(.*)$/s.exec(location.hash);
  const [wanted, ...parts] = path.split('/');
  const name = VIEWS.has(wanted) ? wanted : 'repo';
  remember(`address ${name}`, name === wanted ? location.hash : '');
  remember('view', name);
  document.querySelectorAll('nav a').forEach(link => {
    link.href = lastAddress(link.dataset.view);
    link.setAttribute('aria-current', link.dataset.view === name && 'page');
  });
  if (shown?.name !== name || shown.workspace !== workspaces.value) {
    shown?.leaving.abort();
    clearReport();
    const leaving = new AbortController();
    const workspace = workspaces.value;
    shown = {name, workspace, leaving, view: VIEWS.get(name)({workspace, server, signal: leaving.signal})};
    put(main, shown.view.node);
  }
  shown.view.open(parts.map(encodeURIComponent), new URLSearchParams(query));
}

function askForToken() {
  const input = h('input', {type: 'password', 'aria-label': 'API token', required: true, pattern: '\\s*[!-~]+\\s*', autocomplete: 'off'});
  const submit = action(() => {
    setToken(input.value.trim());
    return connect();
  });
  put(main, h('form.gate', {onsubmit: submit},
    empty('Enter the API token', 'Open the address that ', h('code', {}, 'tandem-engine serve'), ' printed, or paste the token that you gave it.'),
    h('div.row', {}, input, h('button.primary', {}, 'Connect'))));
  input.focus();
}

async function connect() {
  if (location.hash.startsWith('#token=')) {
    setToken(new URLSearchParams(location.hash.slice(1)).get('token'));
    history.replaceState(null, '', lastAddress(recall('view') || 'repo'));
  }
  shown?.leaving.abort();
  shown = server = undefined;
  try {
    server = await get('/workspace');
  } catch (error) {
    if (error.status !== 401) return put(main, h('div.gate', {}, empty('No connection', error.message), button('Try again', connect)));
    if (sessionStorage.getItem('token')) report(error);
    return askForToken();
  }
  put(workspaces, server.workspaces.map(({root}) => h('option', {value: root, title: root, selected: root === recall('workspace')}, root.split(/[\\/]/).pop() || root)));
  workspaces.hidden = false;
  route();
}

setTheme(localStorage.getItem('theme') ?? (matchMedia('(prefers-color-scheme: dark)').matches ? 'dark' : 'light'));
themeButton.addEventListener('click', () => {
  setTheme(themeButton.textContent.toLowerCase());
  localStorage.setItem('theme', document.documentElement.dataset.theme);
});
workspaces.addEventListener('change', () => {
  remember('workspace', workspaces.value);
  route();
});
addEventListener('hashchange', route);
addEventListener('keydown', event => {
  const name = event.altKey && [...VIEWS.keys()][['Digit1', 'Digit2', 'Digit3'].indexOf(event.code)];
  if (name) {
    event.preventDefault();
    location.hash = lastAddress(name);
  }
});
connect();
