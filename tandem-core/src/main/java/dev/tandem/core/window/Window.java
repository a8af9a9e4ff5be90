package dev.tandem.core.window;

/**
 * Chooses what of a conversation is sent to the model. {@code tandem-context} has the standard one.
 *
 * <p>A window is a pure function: it changes nothing that it is given, and gives equal payloads for equal requests.
 */
@FunctionalInterface
public interface Window {
    /**
     * Builds the payload. Store its {@link Payload#cut cut}, and pass that with the next request.
     *
     * @throws BudgetExceededException if what must be sent does not fit
     */
    Payload build(WindowRequest request);
}
