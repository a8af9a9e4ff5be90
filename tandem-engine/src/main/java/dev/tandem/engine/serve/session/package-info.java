/** The routes for sessions, runs and approvals. */
package dev.tandem.engine.serve.session;
