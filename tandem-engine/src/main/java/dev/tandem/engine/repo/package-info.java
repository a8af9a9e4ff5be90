/** The commands that index and query a repository. */
package dev.tandem.engine.repo;
