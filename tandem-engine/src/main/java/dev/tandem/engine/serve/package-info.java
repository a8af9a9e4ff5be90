/** The {@code serve} command, which assembles and starts the HTTP service. */
package dev.tandem.engine.serve;
