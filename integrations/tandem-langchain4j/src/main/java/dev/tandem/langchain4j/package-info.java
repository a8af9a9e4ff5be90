/** The repo graph and the sliding window, as parts of a LangChain4j AI service. */
@NullMarked
package dev.tandem.langchain4j;

import org.jspecify.annotations.NullMarked;
