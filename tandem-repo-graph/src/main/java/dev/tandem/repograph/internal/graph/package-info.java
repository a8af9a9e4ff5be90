/** Follows the links between files and symbols: neighbours, users and dependents. */
package dev.tandem.repograph.internal.graph;
