/** Encodes the index, and stores it in {@code .tandem} and the shared cache. */
package dev.tandem.repograph.internal.store;
