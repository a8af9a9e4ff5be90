/** The routes for coding CLIs and their snapshots. */
package dev.tandem.engine.serve.fleet;
