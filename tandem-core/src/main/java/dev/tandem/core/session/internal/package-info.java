/** The order and cursors of session listings, shared by all stores. */
package dev.tandem.core.session.internal;
