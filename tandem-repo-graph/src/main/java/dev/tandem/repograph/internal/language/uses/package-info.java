/** The stored model of a file's scopes, bindings and expressions, which resolvers evaluate. */
package dev.tandem.repograph.internal.language.uses;
