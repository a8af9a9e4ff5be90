// docs/guide/run-an-agent.md java 2
