/** Compares the routes that the graph finds with those that an application reports when it runs. */
package dev.tandem.benchmarks.routes;
