package dev.tandem.core.agent;

import dev.tandem.core.agent.internal.NamePattern;
import dev.tandem.core.agent.internal.ToolNames;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Which tools an agent is offered. A tool must pass all three tests: it is on the list, if there is one; the last
 * switch that covers it is on; and the rules do not deny every call of it.
 */
record ToolAccess(Optional<List<String>> listed, List<Switch> switches, List<PermissionRule> rules) {
    record Switch(String pattern, boolean on) {}

    boolean allows(String tool) {
        return isListed(tool) && isSwitchedOn(tool) && hasAllowedCalls(tool);
    }

    private boolean isListed(String tool) {
        return listed.isEmpty() || listed.get().stream().anyMatch(pattern -> NamePattern.matches(pattern, tool));
    }

    private boolean isSwitchedOn(String tool) {
        boolean on = true;
        for (Switch next : switches) {
            on = NamePattern.matches(next.pattern(), tool) ? next.on() : on;
        }
        return on;
    }

    private boolean hasAllowedCalls(String tool) {
        boolean some = true;
        for (PermissionRule rule : rules) {
            if (rule.coversTool(tool)) {
                some = rule.permission() != Permission.DENY
                        || (some && !rule.argumentPattern().equals("*"));
            }
        }
        return some;
    }

    List<String> restricted() {
        return Stream.concat(
                        switches.stream().filter(next -> !next.on()).map(Switch::pattern),
                        rules.stream()
                                .filter(rule -> rule.permission() != Permission.ALLOW)
                                .map(PermissionRule::toolPattern))
                .distinct()
                .toList();
    }

    Optional<List<String>> names() {
        boolean listsAll = listed.isEmpty() || listed.get().contains("*");
        if (listsAll
                && switches.stream().allMatch(Switch::on)
                && rules.stream().map(PermissionRule::toolPattern).allMatch(this::hasAllowedCalls)) {
            return Optional.empty();
        }
        Set<String> candidates = new LinkedHashSet<>(listsAll ? ToolNames.STANDARD : listed.get());
        if (listsAll) {
            switches.forEach(next -> candidates.add(next.pattern()));
            rules.forEach(rule -> candidates.add(rule.toolPattern()));
            candidates.remove("*");
        }
        return Optional.of(candidates.stream().filter(this::allows).toList());
    }
}
