/** What the model APIs share: transport, retries, errors, and making any history legal. */
package dev.tandem.providers.internal.http;
