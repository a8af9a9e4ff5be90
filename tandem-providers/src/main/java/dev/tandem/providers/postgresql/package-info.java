/** Session and memory stores in PostgreSQL. */
package dev.tandem.providers.postgresql;
