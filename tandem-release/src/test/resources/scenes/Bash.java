// docs/languages/adding.md java 1
