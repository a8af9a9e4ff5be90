/** Uses LangChain4j's models and messages in Tandem. */
package dev.tandem.providers.langchain4j;
