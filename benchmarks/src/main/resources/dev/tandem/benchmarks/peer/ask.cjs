// Asks CodeGraph about the current folder, with the question on standard input.
//   files: prints the files of a task's context, entry points first.
//   times: takes {tasks, subjects}, and prints each sort of query's median wall and mean CPU milliseconds.
const { CodeGraph } = require('@colbymchenry/codegraph');
const WARM_UP_MILLIS = 4000;
const input = require('fs').readFileSync(0, 'utf8');
const context = (graph, task) => graph.buildContext(task, { format: 'json', includeCode: false });

async function warmUp(items, ask) {
  const end = performance.now() + WARM_UP_MILLIS;
  do {
    for (const item of items) await ask(item);
  } while (performance.now() < end);
}

async function time(figure, items, ask) {
  const before = process.cpuUsage();
  const times = [];
  for (const item of items) {
    const start = performance.now();
    await ask(item);
    times.push(performance.now() - start);
  }
  const { user, system } = process.cpuUsage(before);
  console.log(figure, times.sort((a, b) => a - b)[times.length >> 1], (user + system) / 1000 / items.length);
}

async function times(graph, { tasks, subjects }) {
  const half = tasks.length >> 1;
  await warmUp(tasks.slice(0, half), (task) => context(graph, task));
  for (const figure of ['NEW_TASK_BUNDLE', 'WARM_BUNDLE']) {
    await time(figure, tasks.slice(half), (task) => context(graph, task));
  }
  const named = ({ name }) => graph.getNodesByName(name);
  const itself = (subject) => named(subject).filter((node) => node.filePath === subject.path).slice(0, 1);
  const queries = {
    SYMBOL: ({ name }) => graph.searchNodes(name, { limit: 20 }),
    // Both tools follow a name from at most 50 of its definitions.
    CALLERS: (subject) => named(subject).slice(0, 50).map((node) => graph.getCallers(node.id)),
    IMPACT: (subject) => itself(subject).map((node) => graph.getImpactRadius(node.id)),
  };
  await time('FIRST_CALLERS', subjects, queries.CALLERS);
  for (const [figure, ask] of Object.entries(queries)) {
    await warmUp(subjects, ask);
    await time(figure, subjects, ask);
  }
}

async function main() {
  const graph = await CodeGraph.open('.');
  if (process.argv[2] === 'files') {
    const answer = JSON.parse(await context(graph, input));
    const paths = [...answer.entryPoints, ...answer.nodes].map((node) => node.filePath);
    console.log([...new Set([...paths, ...answer.relatedFiles])].join('\n'));
  } else {
    await times(graph, JSON.parse(input));
  }
  graph.close();
}

main();
