/** Small host programs that run agents. */
package dev.tandem.examples.run;
