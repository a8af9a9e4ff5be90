/** What several commands share: the terminal, the state folder and plugins. */
package dev.tandem.engine.support;
