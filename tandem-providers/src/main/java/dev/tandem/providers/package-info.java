/** Finds models, stores, tools and coding CLIs by id, and adapts other libraries' models and tools. */
package dev.tandem.providers;
