package dev.tandem.core.run;

import dev.tandem.core.agent.Permission;
import dev.tandem.core.agent.PermissionRule;
import dev.tandem.core.internal.workspace.Workspace;
import dev.tandem.core.run.internal.policy.RuleCheck;
import dev.tandem.core.tool.ToolSpec;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/**
 * The host's rules for tool calls: allow, ask or deny. The last rule that matches a call wins, and if it denies, nothing
 * overrules it. Where no rule matches, a read-only tool is allowed and any other asks. Immutable.
 *
 * <pre>{@code
 * Policy.standard().allow("edit", "src/*").allow("bash", "mvn *").deny("bash", "git push *")
 * }</pre>
 *
 * <p>In names and patterns {@code *} stands for any text. A pattern is matched against the tool's first required
 * argument: a path, relative to the workspace or absolute, or each of the commands that a shell line chains. A rule
 * that asks about a folder or denies it covers all that is in it. A file that is denied to {@code write} or {@code edit}
 * is denied to both, unless a later rule names the other.
 *
 * <p>A rule that names no tool, or whose pattern can never match, is refused when the policy is put to use.
 *
 * <p>Files that may hold secrets, and writes to {@code .git} or to agents' files, ask unless a pattern names them.
 */
public final class Policy {
    private static final String ANY = "*";

    private final List<PermissionRule> rules;

    private Policy(List<PermissionRule> rules) {
        this.rules = rules;
    }

    /** No rules: reading is allowed, and writing and {@code bash} ask. */
    public static Policy standard() {
        return new Policy(List.of());
    }

    /** These rules, in order. */
    public static Policy of(List<PermissionRule> rules) {
        return new Policy(List.copyOf(rules));
    }

    public Policy allow(String tool) {
        return allow(tool, ANY);
    }

    public Policy allow(String tool, String argumentPattern) {
        return with(PermissionRule.of(tool, argumentPattern, Permission.ALLOW));
    }

    public Policy ask(String tool) {
        return ask(tool, ANY);
    }

    public Policy ask(String tool, String argumentPattern) {
        return with(PermissionRule.of(tool, argumentPattern, Permission.ASK));
    }

    public Policy deny(String tool) {
        return deny(tool, ANY);
    }

    public Policy deny(String tool, String argumentPattern) {
        return with(PermissionRule.of(tool, argumentPattern, Permission.DENY));
    }

    public Policy with(PermissionRule rule) {
        return new Policy(Stream.concat(rules.stream(), Stream.of(rule)).toList());
    }

    public List<PermissionRule> rules() {
        return rules;
    }

    /**
     * One sentence for each rule that could never apply in this workspace, and that a {@link Tandem} would refuse.
     *
     * @param tools the tools that the host adds to the standard ones
     * @throws IllegalArgumentException if the workspace is not a folder
     */
    public List<String> problems(Path workspace, List<ToolSpec> tools) {
        return new RuleCheck(List.of(Workspace.at(workspace).root()), tools).problems(rules);
    }

    @Override
    public String toString() {
        return rules.toString();
    }
}
