/** What one file says, whatever its language, and how that is stored. */
package dev.tandem.repograph.internal.language.facts;
