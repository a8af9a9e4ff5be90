/** Joins Tandem to Spring AI 1.1 and 2.0: tools, an advisor, a chat memory, and any chat model as Tandem's. */
@NullMarked
package dev.tandem.spring.ai;

import org.jspecify.annotations.NullMarked;
