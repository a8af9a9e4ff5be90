package dev.tandem.core.run;

import dev.tandem.core.agent.Permission;
import dev.tandem.core.message.ToolCallPart;
import dev.tandem.core.tool.ToolResult;
import dev.tandem.core.tool.internal.ArgumentSchema;
import java.time.Duration;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/** Calls a run's {@link Hook}s. Whatever a hook that fails was guarding stays closed. */
record Hooks(Member member) {
    /**
     * The call as the hooks leave it, with the policy's decision on that.
     *
     * @throws IllegalArgumentException saying, for the model, why it may not run
     */
    CheckedCall beforeTool(String callId, CheckedCall original) throws InterruptedException {
        CheckedCall call = original;
        for (Hook hook : member.team.hooks) {
            if (call.verdict().permission() == Permission.DENY) {
                break;
            }
            ToolCallPart part = call.asPart(callId);
            Hook.Decision decision;
            try {
                decision = ask(() -> hook.beforeTool(member.run, part));
            } catch (ExecutionException e) {
                member.warn("A hook before '%s' %s".formatted(call.name(), e.getMessage()));
                throw new IllegalArgumentException("Denied: the host's check of this call failed.", e);
            }
            if (decision.denial.isPresent()) {
                throw new IllegalArgumentException(("Denied by the host. " + decision.denial.get()).strip());
            }
            if (decision.arguments.isPresent()) {
                call = changed(call, decision.arguments.get());
            }
        }
        return call;
    }

    private CheckedCall changed(CheckedCall call, String arguments) {
        ArgumentSchema schema = member.setup.schema(call.tool().spec());
        try {
            return CheckedCall.of(call.tool(), schema, arguments, call.authority());
        } catch (IllegalArgumentException e) {
            member.warn("A hook gave '%s' arguments that it cannot take. %s".formatted(call.name(), e.getMessage()));
            throw new IllegalArgumentException("Denied: the host changed this call to one that cannot run.", e);
        }
    }

    /** Runs the tool and then the hooks on this thread, so that a run which is cancelled keeps no unchecked result. */
    ToolResult execute(String callId, CheckedCall call) throws InterruptedException {
        ToolResult result = ToolJob.perform(call.name(), () -> call.execute(member));
        for (Hook hook : member.team.hooks) {
            try {
                result = Objects.requireNonNull(
                        hook.afterTool(member.run, call.asPart(callId), result), "it answered null");
            } catch (InterruptedException | CancellationException e) {
                throw e;
            } catch (Throwable e) {
                member.warn("A hook after '%s' threw %s".formatted(call.name(), e));
                return ToolResult.error("The call ran, but its result is withheld: the host's check of it failed.");
            }
        }
        return result;
    }

    /** The message of the first hook that sends the agent back to work. */
    Optional<String> beforeEnd(String answer) throws InterruptedException, ExecutionException {
        for (Hook hook : member.team.hooks) {
            Optional<String> message = ask(() -> hook.beforeEnd(member.run, answer));
            if (message.isPresent()) {
                return message;
            }
        }
        return Optional.empty();
    }

    /** Asks on another thread, so that a hook which ignores interrupts cannot hold up its run. */
    private <T> T ask(Callable<T> hook) throws InterruptedException, ExecutionException {
        Duration limit = member.team.limits.toolTime;
        FutureTask<T> task = new FutureTask<>(
                ToolJob.within(member.span, () -> Objects.requireNonNull(hook.call(), "it answered null")));
        member.setup.threads.execute(task);
        try {
            return task.get(limit.toNanos(), TimeUnit.NANOSECONDS);
        } catch (ExecutionException e) {
            throw new ExecutionException("threw " + e.getCause(), e.getCause());
        } catch (TimeoutException e) {
            throw new ExecutionException("took more than %d ms".formatted(limit.toMillis()), e);
        } finally {
            task.cancel(true);
        }
    }
}
