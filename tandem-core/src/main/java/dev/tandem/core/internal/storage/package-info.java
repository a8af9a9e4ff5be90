/** The checksummed log files and the JSON that the session and memory stores share. */
package dev.tandem.core.internal.storage;
