/** How a host adds a programming language. Start at {@link dev.tandem.repograph.spi.LanguageProvider}. */
package dev.tandem.repograph.spi;
