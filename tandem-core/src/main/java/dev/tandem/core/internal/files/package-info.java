/** File operations that every module shares: atomic writes, locks, folders and programs. */
package dev.tandem.core.internal.files;
