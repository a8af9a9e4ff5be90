/** Derives JSON Schemas from records, and checks a call's arguments against them. */
package dev.tandem.core.tool.internal;
