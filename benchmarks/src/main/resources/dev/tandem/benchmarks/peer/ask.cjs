// Asks CodeGraph about the current folder, with the question on standard input.
//   files: prints the files of a task's context, entry points first.
//   times: takes {tasks, subjects}, and prints each sort of query's median wall and mean CPU milliseconds.
const { CodeGraph } = require('@colbymchenry/codegraph');
const [FIRST_WARM_UP, WARM_UP, MEASURED] = [15000, 3000, 1000];
const input = require('fs').readFileSync(0, 'utf8');
const context = (graph, task) => graph.buildContext(task, { format: 'json', includeCode: false });

// The milliseconds of each call, over whole rounds until the time is up.
async function repeat(items, millis, ask) {
  const times = [];
  const end = performance.now() + millis;
  do {
    for (const item of items) {
      const start = performance.now();
      await ask(item);
      times.push(performance.now() - start);
    }
  } while (performance.now() < end);
  return times;
}

async function time(figure, items, millis, ask) {
  const before = process.cpuUsage();
  const times = await repeat(items, millis, ask);
  const { user, system } = process.cpuUsage(before);
  console.log(figure, times.sort((a, b) => a - b)[times.length >> 1], (user + system) / 1000 / times.length);
}

async function timeWarm(figure, items, ask) {
  await repeat(items, WARM_UP, ask);
  await time(figure, items, MEASURED, ask);
}

async function times(graph, { tasks, subjects }) {
  const half = tasks.length >> 1;
  const bundle = (task) => context(graph, task);
  await repeat(tasks.slice(0, half), FIRST_WARM_UP, bundle);
  await time('NEW_TASK_BUNDLE', tasks.slice(half), 0, bundle);
  await timeWarm('REPEATED_BUNDLE', tasks.slice(half), bundle);
  const named = ({ name }) => graph.getNodesByName(name);
  const itself = (subject) => named(subject).filter((node) => node.filePath === subject.path).slice(0, 1);
  // Both tools follow a name from at most 50 of its definitions.
  const callers = (subject) => named(subject).slice(0, 50).map((node) => graph.getCallers(node.id));
  await timeWarm('REPEATED_SYMBOL', subjects, ({ name }) => graph.searchNodes(name, { limit: 20 }));
  await time('FIRST_CALLERS', subjects, 0, callers);
  await timeWarm('REPEATED_CALLERS', subjects, callers);
  await timeWarm('REPEATED_IMPACT', subjects, (subject) => itself(subject).map((node) => graph.getImpactRadius(node.id)));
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
