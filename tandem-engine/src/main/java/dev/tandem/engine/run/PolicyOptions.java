package dev.tandem.engine.run;

import dev.tandem.core.agent.Permission;
import dev.tandem.core.agent.PermissionRule;
import dev.tandem.core.run.Policy;
import dev.tandem.core.tool.ToolSpec;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** The flags that make a policy. */
@SuppressWarnings("NullAway.Init")
public final class PolicyOptions {
    private static final List<String> WRITERS = List.of("write", "edit");

    @Spec(Spec.Target.MIXEE)
    private CommandSpec spec;

    @Option(
            names = "--allow",
            paramLabel = "TOOL[:PATTERN]",
            description = "Allow without asking, as in 'bash:mvn *'. Repeatable.")
    private List<String> allowed = new ArrayList<>();

    @Option(names = "--deny", paramLabel = "TOOL[:PATTERN]", description = "Deny, whatever else allows it. Repeatable.")
    private List<String> denied = new ArrayList<>();

    /**
     * The policy, with paths from a workspace's root. Each rule must be able to apply in one of the workspaces.
     *
     * <p>Denials come last, so they win. The exception is {@code --deny write --allow edit}, or the reverse: the later flag
     * lifts the denial that the first only implies.
     */
    public Policy policy(List<Path> roots, List<ToolSpec> addedTools) {
        Iterator<String> allows = allowed.iterator();
        Iterator<String> denials = denied.iterator();
        List<PermissionRule> first = new ArrayList<>();
        List<PermissionRule> last = new ArrayList<>();
        for (OptionSpec flag : spec.commandLine().getParseResult().matchedOptions()) {
            if (flag.longestName().equals("--deny")) {
                last.add(rule(denials.next(), Permission.DENY, roots, addedTools));
            } else if (flag.longestName().equals("--allow")) {
                PermissionRule rule = rule(allows.next(), Permission.ALLOW, roots, addedTools);
                first.add(rule);
                liftImpliedDenial(rule, last);
            }
        }
        return Policy.of(Stream.concat(first.stream(), last.stream()).toList());
    }

    /** Puts the rule after the denials of the other writing tool, and those of its own tool after it. */
    private static void liftImpliedDenial(PermissionRule allow, List<PermissionRule> last) {
        String tool = allow.toolPattern().toLowerCase(Locale.ROOT);
        boolean isImplied = last.stream()
                .anyMatch(rule -> !rule.coversTool(tool) && WRITERS.stream().anyMatch(rule::coversTool));
        if (WRITERS.contains(tool) && isImplied) {
            List<PermissionRule> own = last.stream()
                    .filter(rule -> rule.permission() == Permission.DENY && rule.coversTool(tool))
                    .toList();
            last.add(allow);
            last.addAll(own);
        }
    }

    private PermissionRule rule(String text, Permission permission, List<Path> roots, List<ToolSpec> addedTools) {
        String[] halves = text.split(":", 2);
        PermissionRule rule =
                PermissionRule.of(halves[0].strip(), halves.length == 2 ? halves[1].strip() : "*", permission);
        List<List<String>> problems = roots.stream()
                .map(root -> Policy.standard().with(rule).problems(root, addedTools))
                .toList();
        if (problems.stream().noneMatch(List::isEmpty)) {
            throw new ParameterException(
                    spec.commandLine(),
                    "'%s' is not a TOOL[:PATTERN] that can apply. %s"
                            .formatted(text, problems.get(0).get(0)));
        }
        return rule;
    }
}
