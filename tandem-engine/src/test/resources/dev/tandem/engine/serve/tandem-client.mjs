// Uses a server as the original Tandem's client does: tandem-client.mjs URL TOKEN
import assert from 'node:assert/strict';
import {TandemClient, isRunTerminalEvent} from '@frumu/tandem-client';

const [baseUrl, token] = process.argv.slice(2);
const client = new TandemClient({baseUrl, token, timeoutMs: 90_000});
assert.equal((await client.health()).ready, true);

const session = await client.sessions.create({title: 'From npm', provider: 'anthropic', model: 'scripted'});
assert.deepEqual((await client.sessions.list({q: 'npm'})).sessions.map(each => each.id), [session]);

async function run(prompt, onEvent = () => {}) {
  const {runId} = await client.sessions.promptAsync(session, prompt);
  const leaving = new AbortController();
  let text = '';
  for await (const event of client.stream(session, runId, {signal: leaving.signal})) {
    text += event.properties.delta ?? '';
    await onEvent(event, runId);
    if (isRunTerminalEvent(event)) {
      assert.deepEqual([event.sessionId, event.runId], [session, runId]);
      leaving.abort();
      return {runId, text, status: event.properties.status};
    }
  }
  assert.fail('The stream ended before the run did');
}

const hello = await run('Hello');
assert.deepEqual([hello.text, hello.status], ['You said: Hello', 'completed']);
assert.equal((await client.runEvents(hello.runId, {tail: 1}))[0].type, 'session.run.finished');

const answering = reply => async event => {
  if (event.type !== 'permission.asked') return;
  assert.deepEqual((await client.permissions.list()).requests.map(each => each.id), [event.properties.requestID]);
  await client.permissions.reply(event.properties.requestID, reply);
};
assert.match((await run('write rejected.txt', answering('reject'))).text, /denied/i);
assert.equal((await run('write approved.txt', answering('once'))).status, 'completed');

const stalled = await run('stall', async (event, runId) => {
  if (!event.properties.delta?.startsWith('Thi')) return;
  assert.equal((await client.sessions.activeRun(session)).active.runId, runId);
  assert.equal((await client.sessions.promptAsync(session, 'Too soon')).runId, runId);
  assert.equal((await client.sessions.cancelRun(session, runId)).cancelled, true);
});
assert.equal(stalled.status, 'cancelled');
assert.equal((await client.sessions.messages(session))[1].parts[0].text, 'You said: Hello');

assert.ok((await client.listToolIds()).includes('repo.context_bundle'));
assert.ok((await client.listTools()).every(tool => tool.input_schema.type === 'object'));
assert.match((await client.executeTool('repo.context_bundle', {task: 'Cache.resize keeps expired entries'})).output, /Cache\.java/);

const {id} = await client.memory.put({text: 'Releases ship on Tuesdays', tags: ['ops'], sessionId: session});
const [found] = (await client.memory.search({query: 'releases'})).results;
assert.deepEqual([found.id, found.text, found.tags], [id, 'Releases ship on Tuesdays', ['ops']]);
assert.equal((await client.memory.list()).count, 1);
await client.memory.delete(id);
assert.equal((await client.memory.list()).count, 0);

assert.equal((await client.sessions.archive(session)).archived, true);
await client.sessions.delete(session);
await assert.rejects(client.sessions.get(session), /404/);
console.log('done');
