/** Routing, authentication, JSON binding, errors and event streams over HTTP. */
package dev.tandem.engine.serve.http;
