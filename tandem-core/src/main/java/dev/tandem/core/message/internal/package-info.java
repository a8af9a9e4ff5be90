/** The JSON of messages, which stores and hosts share. */
package dev.tandem.core.message.internal;
