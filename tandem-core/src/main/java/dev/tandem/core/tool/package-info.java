/** The interface of a tool that a model can call, and helpers to write one. */
package dev.tandem.core.tool;
