package dev.tandem.core.window;

/** What must be sent does not fit the window, however much of the history is left out. */
public final class BudgetExceededException extends RuntimeException {
    private final long neededTokens;
    private final long availableTokens;

    /** {@code what} names what needs the tokens, such as "The system prompt and the request". */
    public BudgetExceededException(String what, long neededTokens, long availableTokens) {
        super(what + " need " + neededTokens + " tokens, but only " + availableTokens + " are available");
        this.neededTokens = neededTokens;
        this.availableTokens = availableTokens;
    }

    public long neededTokens() {
        return neededTokens;
    }

    /** The window, less the room kept for the answer. */
    public long availableTokens() {
        return availableTokens;
    }
}
