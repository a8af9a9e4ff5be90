/** Works out what a change may affect. */
package dev.tandem.repograph.internal.impact;
