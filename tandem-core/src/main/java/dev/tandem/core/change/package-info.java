/** What an agent changed in a folder: the files, their diff, and a way to undo it. */
package dev.tandem.core.change;
