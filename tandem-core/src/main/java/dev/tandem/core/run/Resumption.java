package dev.tandem.core.run;

import dev.tandem.core.agent.PermissionRule;
import dev.tandem.core.internal.workspace.Workspace;
import dev.tandem.core.memory.MemoryScope;
import dev.tandem.core.message.Message;
import dev.tandem.core.session.SessionEntry;
import dev.tandem.core.session.SessionStore;
import dev.tandem.core.session.StoredMessage;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A session's latest run, read in order to go on with it. The caller holds the session's lease. */
record Resumption(StoredRun run, StoredRequest first, Message prompt) {
    /** Throws {@link IllegalStateException}, saying why, if the session has no run that can go on. */
    static Resumption read(SessionStore store, String sessionId) {
        List<RunRecord> runs = RunRecord.list(store, sessionId);
        if (runs.isEmpty()) {
            throw nothing(sessionId, "it has no record of a run");
        }
        RunRecord last = runs.get(runs.size() - 1);
        StoredRun run = last.stored;
        if (run.parent() != null) {
            throw new IllegalStateException("The session '%s' is a subagent's. Resume '%s', which started it."
                    .formatted(sessionId, run.parent().sessionId()));
        }
        if (!last.isUnfinished()
                && run.reason() != null
                && run.reason() != StopReason.MODEL_ERROR
                && run.reason() != StopReason.STORAGE_ERROR) {
            throw nothing(sessionId, "its last run ended as " + run.reason());
        }
        StoredRequest first = store.findEntry(sessionId, SessionEntry.Kind.REQUEST, run.id())
                .map(entry -> StoredEntries.read(entry, StoredRequest.class))
                .orElseThrow(() -> nothing(sessionId, "its log was recovered from damage"));
        List<StoredMessage> prompt = store.read(sessionId, run.position(), 1);
        if (prompt.isEmpty()) {
            StoredEntries.abandon(store, run, "The run was cut off before its prompt was stored");
            throw nothing(sessionId, "its last run was cut off before its prompt was stored");
        }
        return new Resumption(run, first, prompt.get(0).message());
    }

    private static IllegalStateException nothing(String sessionId, String cause) {
        return new IllegalStateException(
                "The session '%s' has no run to resume: %s. Give it a prompt.".formatted(sessionId, cause));
    }

    /**
     * The first request, with the code and the further restrictions that the new one brings.
     *
     * @throws IllegalArgumentException if the new request, or this host, would change what the run is or may do
     */
    RunRequest request(RunRequest given, Setup setup) {
        requireSame(
                "agent", run.agent().toLowerCase(Locale.ROOT), given.agent.map(name -> name.toLowerCase(Locale.ROOT)));
        given.attributes.forEach((name, value) ->
                requireSame("attribute '" + name + "'", first.attributes().get(name), Optional.of(value)));
        requireSame(
                "workspace",
                first.workspace(),
                given.workspace.map(own -> own.root().toString()));
        requireSame("answer's schema", first.answerSchema(), given.answerFormat.map(AnswerFormat::schemaText));
        requireSame(
                "instructions",
                first.instructions(),
                Optional.of(given.instructions).filter(text -> !text.isEmpty()));
        Optional<List<MemoryScope>> memoryScopes = Optional.ofNullable(first.memoryScopes())
                .map(scopes -> scopes.stream()
                        .map(scope -> MemoryScope.of(scope.kind(), scope.key()))
                        .toList());
        requireSame("memory scopes", memoryScopes.orElse(null), given.memoryScopes);
        int hooks = setup.hooks.size() + given.hooks.size();
        if (hooks < first.hooks()) {
            throw new IllegalArgumentException(
                    "The run had %d hooks, and would resume with %d. Hooks cannot be stored: add them again."
                            .formatted(first.hooks(), hooks));
        }
        if (first.sandbox() != null && !setup.sandbox().equals(Optional.of(first.sandbox()))) {
            throw new IllegalArgumentException(
                    ("The run's commands were confined, so it resumes only in the same sandbox. " + first.sandbox())
                            .strip());
        }
        Optional<Workspace> workspace = workspace(setup);
        Limits limits = first.limits().toLimits();
        return given.with(prompt, copy -> {
            copy.resumption = Optional.of(this);
            copy.agent = Optional.of(run.agent());
            copy.workspace = workspace;
            copy.instructions = first.instructions();
            copy.attributes = Map.copyOf(first.attributes());
            copy.policy = policy(given);
            copy.limits = Optional.of(given.limits.map(limits::atMost).orElse(limits));
            copy.memoryScopes = memoryScopes;
            copy.planning = Optional.ofNullable(first.planning());
            copy.toolChoice = first.toolChoice();
            copy.answerFormat = given.answerFormat.or(
                    () -> Optional.ofNullable(first.answerSchema()).map(AnswerFormat::ofSchema));
        });
    }

    /** The first request's rules, and then the new one's, unless it only repeats them. */
    private Optional<Policy> policy(RunRequest given) {
        Optional<List<PermissionRule>> stored = first.requestRules();
        if (stored.isEmpty() || given.policy.isEmpty()) {
            return given.policy.or(() -> stored.map(Policy::of));
        }
        List<PermissionRule> added = given.policy.get().rules();
        boolean repeated = Collections.lastIndexOfSubList(stored.get(), added)
                == Math.max(0, stored.get().size() - added.size());
        return Optional.of(Policy.of(
                repeated
                        ? stored.get()
                        : Stream.concat(stored.get().stream(), added.stream()).toList()));
    }

    /** Empty if it is the builder's. */
    private Optional<Workspace> workspace(Setup setup) {
        Optional<String> stored = Optional.ofNullable(first.workspace());
        if (first.ownWorkspace()) {
            return stored.map(folder -> Workspace.at(Path.of(folder)));
        }
        Optional<String> hosts =
                setup.workspace.map(workspace -> workspace.root().toString());
        if (!hosts.equals(stored)) {
            throw new IllegalArgumentException("The run worked in %s, so it cannot resume in %s."
                    .formatted(stored.orElse("no workspace"), hosts.orElse("no workspace")));
        }
        return Optional.empty();
    }

    private static <T> void requireSame(String what, @Nullable T stored, Optional<T> given) {
        if (given.isPresent() && !given.get().equals(stored)) {
            throw new IllegalArgumentException(
                    "A resumed run keeps its %s, so it cannot have '%s'.".formatted(what, given.get()));
        }
    }
}
