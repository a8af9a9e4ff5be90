package dev.tandem.core.run;

import dev.tandem.core.message.ToolCallPart;
import dev.tandem.core.tool.ToolResult;
import java.util.Optional;

/**
 * The host's code inside a run. Override the methods that you need. Hooks are called in the order in which they were
 * added, the builder's before the request's, and for subagents too.
 *
 * <p>A hook is called by many threads at once. It has a {@linkplain Limits#withToolTime tool's time}, and is cancelled by
 * an interrupt.
 */
public interface Hook {
    /**
     * Called when a call fits its tool's schema and the policy does not deny it, before anyone is asked to approve it.
     * If this throws, the call is denied.
     */
    default Decision beforeTool(Run run, ToolCallPart call) throws Exception {
        return Decision.proceed();
    }

    /**
     * Gives the result to store and to show the model, for a call that ran. If this throws, the model gets an error in
     * place of the result.
     */
    default ToolResult afterTool(Run run, ToolCallPart call, ToolResult result) throws Exception {
        return result;
    }

    /**
     * Called when the agent that the host started has given its final answer. A message sends it back to work, within
     * the run's limits. If this throws, the run ends with {@link StopReason#INTERNAL_ERROR}.
     */
    default Optional<String> beforeEnd(Run run, String answer) throws Exception {
        return Optional.empty();
    }

    /** What becomes of a tool call. No decision allows more than the policy does. */
    final class Decision {
        private static final Decision PROCEED = new Decision(Optional.empty(), Optional.empty());

        final Optional<String> denial;
        final Optional<String> arguments;

        private Decision(Optional<String> denial, Optional<String> arguments) {
            this.denial = denial;
            this.arguments = arguments;
        }

        public static Decision proceed() {
            return PROCEED;
        }

        /** Goes on with other arguments, which the schema and the policy check again. */
        public static Decision proceedWith(String argumentsJson) {
            return new Decision(Optional.empty(), Optional.of(argumentsJson));
        }

        /** The model is told the reason. */
        public static Decision deny(String reason) {
            return new Decision(Optional.of(reason), Optional.empty());
        }
    }
}
