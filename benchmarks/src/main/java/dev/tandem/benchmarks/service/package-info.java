/** Measures the HTTP service under load. */
package dev.tandem.benchmarks.service;
