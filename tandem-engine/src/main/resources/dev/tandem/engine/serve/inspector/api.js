// Talks to the server that served the page.
import {clearOutage, report} from './dom.js';

const RECONNECT_MS = 1000;
const LINES_AT_ONCE = 2000;

const outage = () => Object.assign(new Error('The server cannot be reached. Is tandem-engine serve still running?'), {isOutage: true});

export const setToken = token => sessionStorage.setItem('token', token);

async function send(path, options, headers) {
  const token = sessionStorage.getItem('token');
  let response;
  try {
    response = await fetch(path, {...options, headers: {...headers, ...(token && {Authorization: `Bearer ${token}`})}});
  } catch (error) {
    throw error.name === 'AbortError' ? error : outage();
  }
  clearOutage();
  if (!response.ok) {
    const body = await response.json().catch(() => ({}));
    throw Object.assign(new Error(body.error ?? `The server answered ${response.status}`), {status: response.status});
  }
  return response;
}

export async function request(method, path, body, signal) {
  const headers = {Accept: 'application/json', 'Content-Type': 'application/json'};
  const response = await send(path, {method, signal, body: body && JSON.stringify(body)}, headers);
  return response.status === 204 ? null : response.json();
}

export const get = (path, signal) => request('GET', path, undefined, signal);

export const post = (path, body = {}, signal) => request('POST', path, body, signal);

export async function call(name, workspace, args, signal) {
  const result = await post('/tool/execute', {tool: name, args: {...args, __workspace_root: workspace}}, signal);
  if (result.is_error) throw new Error(result.output);
  return result;
}

/** A file's text, or that of some of its lines. The read tool gives only so much at once. */
export async function readLines(workspace, path, first = 1, last = Infinity, signal = undefined) {
  const lines = [];
  for (let more = true; more && first + lines.length <= last;) {
    const offset = first + lines.length;
    const {output} = await call('read', workspace, {path, offset, limit: Math.min(LINES_AT_ONCE, last - offset + 1)}, signal);
    const numbered = output.split('\n').map(line => /^\d+\t(.*)$/s.exec(line)).filter(Boolean);
    lines.push(...numbered.map(([, text]) => text));
    more = numbered.length > 0 && output.includes(`offset ${offset + numbered.length}`);
  }
  return lines.join('\n');
}

export const pause = milliseconds => new Promise(resolve => setTimeout(resolve, milliseconds));

async function* frames(response) {
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  let rest = '';
  for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
    const whole = (rest + chunk.value).split('\n\n');
    rest = whole.pop();
    for (const frame of whole) {
      const field = name => frame.split('\n').find(line => line.startsWith(name))?.slice(name.length);
      if (field('data: ')) yield {id: field('id: '), event: JSON.parse(field('data: '))};
    }
  }
}

/** Reads an event stream until the signal, and resumes it when it breaks. EventSource could not send the token. */
export async function listen(path, lastId, onEvent, signal) {
  while (!signal.aborted) {
    try {
      const headers = {Accept: 'text/event-stream', ...(lastId != null && {'Last-Event-ID': lastId})};
      for await (const {id, event} of frames(await send(path, {signal}, headers))) {
        lastId = id ?? lastId;
        onEvent(event);
      }
    } catch (error) {
      if (signal.aborted) return;
      report(error.status ? error : outage());
      if (error.status < 500) return;
    }
    await pause(RECONNECT_MS);
  }
}
