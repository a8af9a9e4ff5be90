/** Implements the result types of the public API. */
package dev.tandem.repograph.internal.result;
