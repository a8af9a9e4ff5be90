/** The service's in-memory event log, and the feeds that clients read from it. */
package dev.tandem.engine.serve.event;
