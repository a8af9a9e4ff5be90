/** The {@code run} command, and the model and policy flags that {@code serve} shares. */
package dev.tandem.engine.run;
