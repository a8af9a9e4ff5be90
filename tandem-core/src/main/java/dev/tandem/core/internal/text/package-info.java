/** Small helpers for shortening, matching and parsing text. */
package dev.tandem.core.internal.text;
