/** The standard sliding window, and token counters. */
package dev.tandem.context;
