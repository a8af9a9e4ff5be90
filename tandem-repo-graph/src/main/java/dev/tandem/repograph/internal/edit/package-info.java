/** Says what one edit broke: the file's syntax, or other files' uses of its symbols. */
package dev.tandem.repograph.internal.edit;
