/** Adapts a host's language provider to the interface of the bundled languages. */
package dev.tandem.repograph.internal.language.provided;
