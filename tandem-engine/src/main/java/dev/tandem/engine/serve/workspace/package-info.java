/** The service's folders, their runtimes, and the routes for tools and agents. */
package dev.tandem.engine.serve.workspace;
