/** Contract tests for session and memory stores. */
package dev.tandem.testkit.store;
