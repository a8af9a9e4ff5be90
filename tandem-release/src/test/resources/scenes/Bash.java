// docs/reference/languages/adding.md java 1
