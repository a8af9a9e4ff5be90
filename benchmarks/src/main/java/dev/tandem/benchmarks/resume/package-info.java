/** Kills a host at random points, and checks that its resumed runs lose no message and repeat no call. */
package dev.tandem.benchmarks.resume;
