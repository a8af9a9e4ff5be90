/** Keeps what a long session must not forget when its window cuts it, from the log alone. */
package dev.tandem.core.run.internal.recap;
