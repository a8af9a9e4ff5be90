/** Stored conversations: the store interface, and its in-memory and file implementations. */
package dev.tandem.core.session;
