// docs/guide/embed-the-graph.md java 1
