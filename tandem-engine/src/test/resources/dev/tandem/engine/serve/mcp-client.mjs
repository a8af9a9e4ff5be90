// Prints the bundle that a server gives the official TypeScript client: mcp-client.mjs COMMAND...
import assert from 'node:assert/strict';
import {Client} from '@modelcontextprotocol/sdk/client/index.js';
import {StdioClientTransport} from '@modelcontextprotocol/sdk/client/stdio.js';

const [command, ...args] = process.argv.slice(2);
const patience = {timeout: 90_000};
const client = new Client({name: 'test', version: '1'});
await client.connect(new StdioClientTransport({command, args, env: process.env}), patience);
assert.match(client.getInstructions(), /repo_context_bundle/);

const {tools} = await client.listTools();
assert.equal(tools.find(tool => tool.name === 'repo_context_bundle').annotations.readOnlyHint, true);
const answer = await client.callTool({name: 'repo_context_bundle', arguments: {task: 'Cache keeps expired entries after resize'}}, undefined, patience);
assert.equal(answer.isError, false);
console.log(answer.content[0].text);
await client.close();
