/** The providers of the built-in session and memory stores. */
package dev.tandem.providers.internal.store;
