/** Lists and reads the files of one folder as git sees them, and keeps paths inside it. */
package dev.tandem.core.internal.workspace;
