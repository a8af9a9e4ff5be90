/** The interface to a language model, in no vendor's format. */
package dev.tandem.core.model;
