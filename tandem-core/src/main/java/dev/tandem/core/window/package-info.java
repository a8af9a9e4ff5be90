/** The interface by which a conversation is fitted to a model's context window. */
package dev.tandem.core.window;
