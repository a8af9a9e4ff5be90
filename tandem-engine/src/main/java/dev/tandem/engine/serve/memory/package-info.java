/** The routes for memories. */
package dev.tandem.engine.serve.memory;
