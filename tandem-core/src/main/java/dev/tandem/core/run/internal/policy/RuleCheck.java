package dev.tandem.core.run.internal.policy;

import dev.tandem.core.agent.Permission;
import dev.tandem.core.agent.PermissionRule;
import dev.tandem.core.agent.internal.NamePattern;
import dev.tandem.core.agent.internal.RulePatterns;
import dev.tandem.core.agent.internal.ToolNames;
import dev.tandem.core.internal.text.Spelling;
import dev.tandem.core.internal.workspace.FileNames;
import dev.tandem.core.tool.ToolSpec;
import dev.tandem.core.tool.internal.ArgumentSchema;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;

/** Finds the rules that can never apply, since a mistyped denial would leave open what it was meant to close. */
public final class RuleCheck {
    private static final String REPO_TOOLS = "repo.*";

    private final List<String> folders;
    private final List<ToolSpec> hostTools;
    private final List<String> tools;

    /**
     * The standard tools count as known even where the host has left one out.
     *
     * @param folders the real paths of the folders that tools can reach; if there are none, any path passes
     */
    public RuleCheck(List<Path> folders, List<ToolSpec> hostTools) {
        this.folders = folders.stream().map(FileNames::prefix).toList();
        this.hostTools = hostTools;
        boolean hasGraph = hostTools.stream().anyMatch(tool -> tool.name().equals("repo.search"));
        this.tools = Stream.concat(
                        ToolNames.STANDARD.stream().filter(name -> !(hasGraph && name.equals(REPO_TOOLS))),
                        hostTools.stream().map(ToolSpec::name))
                .distinct()
                .toList();
    }

    /** The names of the known tools. */
    public List<String> tools() {
        return tools;
    }

    /** One sentence for each rule that can never apply. */
    public List<String> problems(List<PermissionRule> rules) {
        return rules.stream()
                .flatMap(rule -> unknownTool(rule.toolPattern())
                        .or(() -> patternMistake(rule))
                        .map(cause -> "The rule %s has no effect: %s.".formatted(rule, cause))
                        .stream())
                .toList();
    }

    /** Throws {@link IllegalArgumentException} with the {@link #problems}, if there are any. */
    public void require(List<PermissionRule> rules) {
        List<String> problems = problems(rules);
        if (!problems.isEmpty()) {
            throw new IllegalArgumentException(String.join(" ", problems));
        }
    }

    /** Says so if a name, in which {@code *} stands for any text, fits no tool. */
    public Optional<String> unknownTool(String name) {
        if (tools.stream().anyMatch(tool -> NamePattern.matches(name, tool) || NamePattern.matches(tool, name))) {
            return Optional.empty();
        }
        String advice = ToolNames.resolve(name).stream()
                .filter(tools::contains)
                .findFirst()
                .or(() -> misspelt(name))
                .map(tool -> "did you mean '" + tool + "'")
                .orElse("the tools are " + String.join(", ", tools));
        return Optional.of("no tool is named '%s' (%s)".formatted(name, advice));
    }

    /** The tool whose name is one edit away from this one. */
    public Optional<String> misspelt(String name) {
        return tools.stream().anyMatch(tool -> NamePattern.matches(name, tool))
                ? Optional.empty()
                : tools.stream()
                        .filter(tool -> Spelling.within(1, lowerCase(name), lowerCase(tool)))
                        .findFirst();
    }

    private Optional<String> patternMistake(PermissionRule rule) {
        String tool = rule.toolPattern();
        String pattern = rule.argumentPattern();
        boolean allows = rule.permission() == Permission.ALLOW;
        if (!pattern.equals("*") && takesNoArgument(tool)) {
            return Optional.of(tool + " has no required argument for a pattern to match");
        }
        if (RulePatterns.isPath(tool, pattern) && isOutside(pattern, allows)) {
            return Optional.of("a pattern that starts with / is absolute, and this one lies outside " + folders.get(0));
        }
        if (!allows && isForTheGraph(tool) && (pattern.contains("/") || pattern.startsWith("*."))) {
            return Optional.of("the pattern is matched against what is asked; to hide files, deny read");
        }
        return RulePatterns.mistake(tool, pattern, allows);
    }

    private boolean isForTheGraph(String toolPattern) {
        List<ToolSpec> named = hostTools.stream()
                .filter(spec -> NamePattern.matches(toolPattern, spec.name()))
                .toList();
        return lowerCase(toolPattern).startsWith("repo") && named.stream().allMatch(ToolSpec::isGraphTool);
    }

    private boolean takesNoArgument(String tool) {
        return tool.equalsIgnoreCase("memory_list")
                || hostTools.stream()
                        .filter(spec -> spec.name().equalsIgnoreCase(tool))
                        .anyMatch(spec -> ArgumentSchema.of(spec).mainArgument().isEmpty());
    }

    private boolean isOutside(String pattern, boolean allows) {
        if (folders.isEmpty() || !Subject.File.isAbsolute(pattern)) {
            return false;
        }
        int star = pattern.indexOf('*');
        String start = star < 0 ? pattern.replaceFirst("/?\\z", "/") : pattern.substring(0, star);
        return folders.stream()
                .noneMatch(folder ->
                        folder.regionMatches(!allows, 0, start, 0, Math.min(folder.length(), start.length())));
    }

    private static String lowerCase(String name) {
        return name.toLowerCase(Locale.ROOT);
    }
}
