package dev.tandem.core.run;

import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import dev.tandem.core.agent.Agent;
import dev.tandem.core.agent.Permission;
import dev.tandem.core.agent.PermissionRule;
import dev.tandem.core.internal.storage.StoredJson;
import dev.tandem.core.memory.MemoryScope;
import dev.tandem.core.model.ToolChoice;
import dev.tandem.core.run.internal.policy.HostRules;
import dev.tandem.core.session.SessionEntry;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a run was started with, as far as that is data. A resumed run takes it over, so it never goes on with fewer
 * restrictions. The components are the stored format.
 *
 * @param ownWorkspace whether the workspace was the request's, and not the builder's
 * @param policies each set of rules that the run has worked under, the latest last
 * @param inherited the session's inherited rules, and the request's list of tools
 * @param agentRules what the agent's own definition restricted
 * @param hooks how many the builder and the request had. They are code, so only the host can supply them again
 * @param sandbox the description of what confined its commands
 */
record StoredRequest(
        @JsonSetter(nulls = Nulls.SET) @Nullable String workspace,
        boolean ownWorkspace,
        String instructions,
        Map<String, String> attributes,
        List<Policies> policies,
        List<List<Rule>> inherited,
        List<List<Rule>> agentRules,
        Bounds limits,
        @JsonSetter(nulls = Nulls.SET) @Nullable List<Scope> memoryScopes,
        @JsonSetter(nulls = Nulls.SET) @Nullable Boolean planning,
        ToolChoice toolChoice,
        @JsonSetter(nulls = Nulls.SET) @Nullable String answerSchema,
        int hooks,
        @JsonSetter(nulls = Nulls.SET) @Nullable String sandbox) {

    record Rule(String tool, String pattern, Permission permission) {}

    record Policies(
            List<Rule> builder,
            @JsonSetter(nulls = Nulls.SET) @Nullable List<Rule> request,
            List<Rule> session) {
        static Policies of(HostRules rules) {
            return new Policies(
                    write(rules.builder()),
                    rules.request().map(StoredRequest::write).orElse(null),
                    write(rules.session()));
        }

        HostRules toRules() {
            return new HostRules(
                    read(builder),
                    Optional.ofNullable(request).map(StoredRequest::read),
                    read(session),
                    List.of(),
                    List.of());
        }
    }

    record Bounds(
            int steps,
            @JsonSetter(nulls = Nulls.SET) @Nullable Long tokens,
            long timeMs,
            long toolTimeMs,
            long approvalTimeMs,
            int toolOutputChars) {
        static Bounds of(Limits limits) {
            return new Bounds(
                    limits.steps,
                    limits.tokens == Long.MAX_VALUE ? null : limits.tokens,
                    millis(limits.time),
                    millis(limits.toolTime),
                    millis(limits.approvalTime),
                    limits.toolOutputChars);
        }

        private static long millis(Duration time) {
            return Math.max(1, time.toMillis());
        }

        Limits toLimits() {
            return Limits.standard()
                    .withSteps(steps)
                    .withTokens(Objects.requireNonNullElse(tokens, Long.MAX_VALUE))
                    .withTime(Duration.ofMillis(timeMs))
                    .withToolTime(Duration.ofMillis(toolTimeMs))
                    .withApprovalTime(Duration.ofMillis(approvalTimeMs))
                    .withToolOutputChars(toolOutputChars);
        }
    }

    record Scope(MemoryScope.Kind kind, String key) {}

    static StoredRequest of(Member lead) {
        RunRequest request = lead.team.request;
        HostRules rules = lead.team.access.rules();
        return new StoredRequest(
                lead.workspace().map(workspace -> workspace.root().toString()).orElse(null),
                request.workspace.isPresent(),
                request.instructions,
                new TreeMap<>(request.attributes),
                Stream.concat(rules.earlier().stream(), Stream.of(rules))
                        .map(Policies::of)
                        .distinct()
                        .toList(),
                Stream.concat(rules.inherited().stream(), lead.team.access.restrictions(lead.handedDown(true)).stream())
                        .distinct()
                        .map(StoredRequest::write)
                        .toList(),
                agentRules(lead.team.access, lead.agent),
                Bounds.of(lead.team.limits),
                request.memoryScopes
                        .map(scopes -> scopes.stream()
                                .map(scope -> new Scope(scope.kind(), scope.key()))
                                .toList())
                        .orElse(null),
                request.planning.orElse(null),
                request.toolChoice,
                request.answerFormat.map(AnswerFormat::schemaText).orElse(null),
                lead.team.hooks.size(),
                lead.setup.sandbox().orElse(null));
    }

    private static List<List<Rule>> agentRules(RunAccess access, Agent agent) {
        return access.restrictions(List.of(agent)).stream()
                .map(StoredRequest::write)
                .toList();
    }

    /** Holds a resumed run to these rules. An agent that has been edited since also keeps its old restrictions. */
    void restrict(RunAccess access, Agent agent) {
        Stream<List<Rule>> edited = agentRules.equals(agentRules(access, agent)) ? Stream.of() : agentRules.stream();
        access.keep(
                policies.stream().map(Policies::toRules).toList(),
                Stream.concat(inherited.stream(), edited)
                        .map(StoredRequest::read)
                        .toList());
    }

    Optional<List<PermissionRule>> requestRules() {
        return policies.get(policies.size() - 1).toRules().request();
    }

    private static List<Rule> write(List<PermissionRule> rules) {
        return rules.stream()
                .map(rule -> new Rule(rule.toolPattern(), rule.argumentPattern(), rule.permission()))
                .toList();
    }

    private static List<PermissionRule> read(List<Rule> rules) {
        return rules.stream()
                .map(rule -> PermissionRule.of(rule.tool(), rule.pattern(), rule.permission()))
                .toList();
    }

    SessionEntry toEntry(String runId) {
        return SessionEntry.of(SessionEntry.Kind.REQUEST, runId, false, StoredJson.write(this));
    }
}
