/**
 * Parses a text with tree-sitter, within limits on time and memory, and copies the tree to the Java heap.
 *
 * <p>Two parts read tree-sitter's private structs, and only in the one build that {@link
 * dev.tandem.repograph.internal.syntax.CoreLibrary} recognises by its checksum:
 *
 * <ul>
 *   <li>{@link dev.tandem.repograph.internal.syntax.DirectCursor} copies a tree without native calls. The public cursor
 *       would add about a quarter to a cold index, and more through JNI, where walking a tree takes longer than parsing.
 *   <li>{@link dev.tandem.repograph.internal.syntax.ParseStack} measures the parser's stack, which no public function
 *       shows. Without it, 40 KB of text can take gigabytes.
 * </ul>
 *
 * <p>An optimised build with a small C shim could replace both. The published optimised builds have no JNI functions,
 * so they serve only Java 23 and later, and they have no stack check. A build of our own would need a C compiler for
 * five platforms, which this project's build does not require.
 */
package dev.tandem.repograph.internal.syntax;
