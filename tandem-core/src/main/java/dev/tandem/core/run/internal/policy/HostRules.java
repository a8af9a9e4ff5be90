package dev.tandem.core.run.internal.policy;

import dev.tandem.core.agent.Permission;
import dev.tandem.core.agent.PermissionRule;
import dev.tandem.core.agent.internal.ToolNames;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * The rules that the host set for one run. A denial by the builder or the request is final. Otherwise the session's
 * rules outrank the request's, and those the builder's.
 *
 * @param request if present, it replaces what the builder allows
 * @param inherited lists that each can only narrow the others: see {@code SessionAccess.inherited}
 * @param earlier the rules that a resumed run had before. A call must pass each of those too
 */
public record HostRules(
        List<PermissionRule> builder,
        Optional<List<PermissionRule>> request,
        List<PermissionRule> session,
        List<List<PermissionRule>> inherited,
        List<HostRules> earlier) {

    /** The rules outside any run. */
    public static HostRules of(List<PermissionRule> builder) {
        return new HostRules(builder, Optional.empty(), List.of(), List.of(), List.of());
    }

    /** The rule that decides a call of this tool, among those whose pattern {@code matches} the call. */
    Optional<PermissionRule> decide(String tool, Predicate<PermissionRule> matches) {
        Optional<PermissionRule> byBuilder = decide(builder, tool, matches)
                .filter(rule -> request.isEmpty() || rule.permission() != Permission.ALLOW);
        Optional<PermissionRule> byRequest = request.flatMap(rules -> decide(rules, tool, matches));
        return byBuilder
                .filter(HostRules::denies)
                .or(() -> byRequest.filter(HostRules::denies))
                .or(() -> decide(session, tool, matches))
                .or(() -> byRequest)
                .or(() -> byBuilder);
    }

    /** The last match, unless a later rule denies the same file to the other writing tool. */
    private static Optional<PermissionRule> decide(
            List<PermissionRule> rules, String tool, Predicate<PermissionRule> matches) {
        Optional<PermissionRule> own = lastMatch(rules, tool, matches);
        List<PermissionRule> later = rules.subList(own.map(rules::lastIndexOf).orElse(-1) + 1, rules.size());
        return ToolNames.otherWriter(tool)
                .flatMap(other -> lastMatch(later, other, matches))
                .filter(HostRules::denies)
                .or(() -> own);
    }

    static Optional<PermissionRule> lastMatch(
            List<PermissionRule> rules, String tool, Predicate<PermissionRule> matches) {
        for (int i = rules.size() - 1; i >= 0; i--) {
            if (rules.get(i).coversTool(tool) && matches.test(rules.get(i))) {
                return Optional.of(rules.get(i));
            }
        }
        return Optional.empty();
    }

    /** Whether every call of the tool is denied. */
    boolean deniesAll(String tool) {
        // A rule that allows or asks is taken to match, since some call may fit it.
        Predicate<PermissionRule> counts =
                rule -> !denies(rule) || rule.argumentPattern().equals("*");
        return Stream.concat(
                                Stream.of(builder, request.orElse(List.of()), session)
                                        .map(rules -> decide(rules, tool, counts)),
                                inherited.stream().map(rules -> lastMatch(rules, tool, counts)))
                        .flatMap(Optional::stream)
                        .anyMatch(HostRules::denies)
                || earlier.stream().anyMatch(rules -> rules.deniesAll(tool));
    }

    public Stream<PermissionRule> all() {
        Stream<PermissionRule> own = Stream.concat(
                        Stream.of(builder, request.orElse(List.of()), session), inherited.stream())
                .flatMap(List::stream);
        return Stream.concat(own, earlier.stream().flatMap(HostRules::all));
    }

    private static boolean denies(PermissionRule rule) {
        return rule.permission() == Permission.DENY;
    }
}
