/** Reads and resolves Rust. */
package dev.tandem.repograph.internal.language.rust;
