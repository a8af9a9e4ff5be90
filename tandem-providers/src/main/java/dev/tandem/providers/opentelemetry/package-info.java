/** Traces runs with OpenTelemetry, which the host adds itself. */
package dev.tandem.providers.opentelemetry;
