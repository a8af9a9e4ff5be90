/** Facts that outlive a conversation, and the stores that keep and search them. */
package dev.tandem.core.memory;
