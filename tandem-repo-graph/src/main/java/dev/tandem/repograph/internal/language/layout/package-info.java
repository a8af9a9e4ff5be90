/** What every resolver needs to know of a repository's layout: paths, folders and build files. */
package dev.tandem.repograph.internal.language.layout;
