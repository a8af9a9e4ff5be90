/** The immutable messages of a conversation, and their parts. */
package dev.tandem.core.message;
