/** Finds, stores, prints and reverts changes to a workspace's files. */
package dev.tandem.core.change.internal;
