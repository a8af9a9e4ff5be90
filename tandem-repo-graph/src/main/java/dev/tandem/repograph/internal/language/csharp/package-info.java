/** Reads and resolves C#. */
package dev.tandem.repograph.internal.language.csharp;
