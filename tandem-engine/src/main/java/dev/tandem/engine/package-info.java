/** The entry point of the {@code tandem-engine} command line. */
package dev.tandem.engine;
