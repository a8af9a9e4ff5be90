/** A scripted model, a loopback model server, and the contract test for models. */
package dev.tandem.testkit.model;
