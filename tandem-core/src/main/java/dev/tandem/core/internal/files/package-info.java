/** File operations that every module shares: atomic writes, locks and folders. */
package dev.tandem.core.internal.files;
