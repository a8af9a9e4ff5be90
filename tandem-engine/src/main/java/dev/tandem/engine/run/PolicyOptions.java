package dev.tandem.engine.run;

import dev.tandem.core.agent.Permission;
import dev.tandem.core.agent.PermissionRule;
import dev.tandem.core.run.Policy;
import dev.tandem.core.tool.Tool;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** The flags that make a policy. */
@SuppressWarnings("NullAway.Init")
public final class PolicyOptions {
    private static final List<String> STANDARD_TOOLS = List.of(
            "read",
            "glob",
            "grep",
            "write",
            "edit",
            "bash",
            "skill",
            "task",
            "memory_store",
            "memory_search",
            "memory_list",
            "memory_delete");

    @Spec(Spec.Target.MIXEE)
    private CommandSpec spec;

    @Option(
            names = "--allow",
            paramLabel = "TOOL[:PATTERN]",
            description = "Allow without asking, as in 'bash:mvn *'. Repeatable.")
    private List<String> allowed = new ArrayList<>();

    @Option(names = "--deny", paramLabel = "TOOL[:PATTERN]", description = "Deny, whatever else allows it. Repeatable.")
    private List<String> denied = new ArrayList<>();

    /** Each rule must be about a standard tool or one of these: a mistyped denial would leave open what it was to shut. */
    public Policy policy(List<Tool> addedTools) {
        List<String> tools = Stream.concat(
                        STANDARD_TOOLS.stream(),
                        addedTools.stream().map(tool -> tool.spec().name()))
                .toList();
        Policy policy = Policy.standard();
        for (String text : allowed) {
            policy = policy.with(rule(text, Permission.ALLOW, tools));
        }
        for (String text : denied) {
            policy = policy.with(rule(text, Permission.DENY, tools));
        }
        return policy;
    }

    private PermissionRule rule(String text, Permission permission, List<String> tools) {
        String[] halves = text.split(":", 2);
        PermissionRule rule =
                PermissionRule.of(halves[0].strip(), halves.length == 2 ? halves[1].strip() : "*", permission);
        if (tools.stream().noneMatch(rule::coversTool) || rule.argumentPattern().isEmpty()) {
            throw new ParameterException(
                    spec.commandLine(), "'%s' is not TOOL or TOOL:PATTERN for any of %s".formatted(text, tools));
        }
        return rule;
    }
}
