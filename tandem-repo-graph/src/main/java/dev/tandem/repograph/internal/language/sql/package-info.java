/** Reads the tables and columns that SQL scripts, queries and MyBatis mappers define and use. */
package dev.tandem.repograph.internal.language.sql;
