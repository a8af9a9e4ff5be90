/** Reads routes, config keys, views and entities from code and templates, by rules that are data. */
package dev.tandem.repograph.internal.language.framework;
