/** Encodes requests and reads answers of Anthropic's Messages API. */
package dev.tandem.providers.internal.anthropic;
