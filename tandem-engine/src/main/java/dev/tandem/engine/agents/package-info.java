/** The {@code agents} command, which lists agents and skills and checks their files. */
package dev.tandem.engine.agents;
