/** What a language implements, and the walker and builder with which it records facts. */
package dev.tandem.repograph.internal.language.base;
