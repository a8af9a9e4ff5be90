/**
 * Runs the native parser in other processes, so that a crash, a hang or runaway memory costs one file.
 *
 * <p>A worker only turns text into a tree. Languages, a host's own included, read that tree in the host, so the facts
 * are those of an in-process parse. A worker's class path holds only its bootstrap. It asks the host for each class and native
 * library, so it starts however the host is packaged.
 */
package dev.tandem.repograph.internal.syntax.worker;
