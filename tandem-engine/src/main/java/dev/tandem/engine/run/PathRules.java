package dev.tandem.engine.run;

import dev.tandem.core.agent.PermissionRule;
import dev.tandem.core.run.Policy;
import dev.tandem.core.tool.ToolSpec;
import java.io.File;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** The flags name files from a workspace's root, while a session in a subfolder names them from there. */
public final class PathRules {
    private static final List<String> FILE_TOOLS = List.of("read", "write", "edit");

    private PathRules() {}

    /**
     * The policy for agents that work in a folder of the workspace. Its rules name the same files as from the root, and
     * those about files that the folder does not hold are left out.
     */
    public static Policy forFolder(Policy policy, Path root, Path folder, List<ToolSpec> addedTools) {
        return Policy.of(policy.rules().stream()
                .flatMap(rule -> (folder.equals(root) ? List.of(rule) : anchored(rule, root)).stream())
                .flatMap(rule -> whatApplies(rule, folder, addedTools).stream())
                .toList());
    }

    /** The rule with an absolute path for the file tools. Any other tool that it covers keeps the pattern as written. */
    private static List<PermissionRule> anchored(PermissionRule rule, Path root) {
        String pattern = rule.argumentPattern();
        if (pattern.matches("(?s)\\*|/.*|[A-Za-z]:/.*")) {
            return List.of(rule);
        }
        String base = root.toString().replace(File.separatorChar, '/').replaceFirst("/?\\z", "/");
        List<PermissionRule> rules = new ArrayList<>();
        if (FILE_TOOLS.stream().noneMatch(rule.toolPattern()::equalsIgnoreCase)) {
            rules.add(rule);
        }
        FILE_TOOLS.stream()
                .filter(rule::coversTool)
                .forEach(tool -> rules.add(
                        PermissionRule.of(tool, base + pattern.replaceFirst("^\\./", ""), rule.permission())));
        return rules;
    }

    /** A rule about files elsewhere still holds for the tools that the folder does not confine. */
    private static List<PermissionRule> whatApplies(PermissionRule rule, Path folder, List<ToolSpec> addedTools) {
        if (applies(rule, folder, addedTools)) {
            return List.of(rule);
        }
        return Stream.concat(Stream.of("bash"), addedTools.stream().map(ToolSpec::name))
                .filter(rule::coversTool)
                .map(tool -> PermissionRule.of(tool, rule.argumentPattern(), rule.permission()))
                .filter(narrower -> applies(narrower, folder, addedTools))
                .toList();
    }

    private static boolean applies(PermissionRule rule, Path folder, List<ToolSpec> addedTools) {
        return Policy.standard().with(rule).problems(folder, addedTools).isEmpty();
    }
}
