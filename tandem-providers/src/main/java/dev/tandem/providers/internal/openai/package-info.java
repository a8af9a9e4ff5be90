/** Encodes requests and reads answers of OpenAI's APIs and of servers that copy them. */
package dev.tandem.providers.internal.openai;
