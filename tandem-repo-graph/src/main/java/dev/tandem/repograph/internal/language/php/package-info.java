/** Reads and resolves PHP. */
package dev.tandem.repograph.internal.language.php;
