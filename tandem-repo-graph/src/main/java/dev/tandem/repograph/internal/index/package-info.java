/** Turns a listing of files into the next immutable snapshot. */
package dev.tandem.repograph.internal.index;
