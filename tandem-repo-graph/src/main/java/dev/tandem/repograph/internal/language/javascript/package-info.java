/** Reads and resolves JavaScript and TypeScript. */
package dev.tandem.repograph.internal.language.javascript;
