/**
 * What Go, Rust, C, C++ and C# share. Each has a walker that records a file's facts, and an evaluator that follows the
 * declared types through a recorded expression to the definition that it names.
 */
package dev.tandem.repograph.internal.language.systems;
