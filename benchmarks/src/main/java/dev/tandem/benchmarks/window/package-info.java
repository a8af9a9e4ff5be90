/** Compares the context window with LangChain4j's. */
package dev.tandem.benchmarks.window;
