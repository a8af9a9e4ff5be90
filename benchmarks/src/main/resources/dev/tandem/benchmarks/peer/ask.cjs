// Asks CodeGraph about the current folder, with the question on standard input.
//   files: prints the files of a task's context, entry points first.
//   times: takes {tasks, names}, and prints the median milliseconds of each sort of warm query.
const { CodeGraph } = require('@colbymchenry/codegraph');
const input = require('fs').readFileSync(0, 'utf8');

const context = (graph, task) => graph.buildContext(task, { format: 'json', includeCode: false });

async function median(items, ask) {
  const times = [];
  for (let round = 0; round < 3; round++) {
    for (const item of items) {
      const start = performance.now();
      await ask(item);
      if (round > 0) times.push(performance.now() - start);
    }
  }
  return times.sort((a, b) => a - b)[times.length >> 1];
}

async function main() {
  const graph = await CodeGraph.open('.');
  if (process.argv[2] === 'files') {
    const answer = JSON.parse(await context(graph, input));
    const paths = [...answer.entryPoints, ...answer.nodes].map((node) => node.filePath);
    console.log([...new Set([...paths, ...answer.relatedFiles])].join('\n'));
  } else {
    const { tasks, names } = JSON.parse(input);
    const first = (name) => graph.getNodesByName(name).slice(0, 1);
    console.log(await median(tasks, (task) => context(graph, task)));
    console.log(await median(names, (name) => graph.searchNodes(name, { limit: 20 })));
    console.log(await median(names, (name) => first(name).map((node) => graph.getCallers(node.id))));
    console.log(await median(names, (name) => first(name).map((node) => graph.getImpactRadius(node.id))));
  }
  graph.close();
}

main();
