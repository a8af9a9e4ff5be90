package dev.tandem.core.agent.internal;

import dev.tandem.core.agent.Permission;
import dev.tandem.core.agent.PermissionRule;
import dev.tandem.core.internal.frontmatter.FrontMatter;
import dev.tandem.core.internal.text.Spelling;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** The standard tools, and what those of Claude Code, OpenCode and Copilot are called here. */
public final class ToolNames {
    /** The tools that ship with Tandem. */
    public static final List<String> STANDARD = List.of(
            "read",
            "write",
            "edit",
            "glob",
            "grep",
            "bash",
            "skill",
            "task",
            "todo",
            "session_search",
            "memory_store",
            "memory_search",
            "memory_list",
            "memory_delete",
            "repo.*");

    private static final Map<String, List<String>> MEANINGS = meanings();

    private ToolNames() {}

    private static Map<String, List<String>> meanings() {
        Map<String, String> namesByMeaning = Map.of(
                "read", "view readFile read/readFile read/* NotebookRead",
                "write", "createFile edit/createFile",
                "edit", "MultiEdit patch apply_patch str_replace str_replace_editor",
                "edit write", "editFiles edit/editFiles edit/*",
                "glob", "ls list fileSearch search/fileSearch listDirectory search/listDirectory",
                "grep", "textSearch search/textSearch",
                "glob grep", "scan search search/*",
                "read glob grep", "codebase search/codebase",
                "bash",
                        "shell powershell cmd terminal run_command execute execute/* runCommands terminalCommand"
                                + " runInTerminal execute/runInTerminal runCommands/runInTerminal",
                "task", "agent agent/* custom-agent subagent runSubagent agent/runSubagent");
        Map<String, List<String>> meanings = new HashMap<>();
        namesByMeaning.forEach((meaning, names) -> List.of(names.split(" "))
                .forEach(name -> meanings.put(FrontMatter.fold(name), List.of(meaning.split(" ")))));
        STANDARD.forEach(tool -> meanings.put(FrontMatter.fold(tool), List.of(tool)));
        return Map.copyOf(meanings);
    }

    /** The tools that a name stands for. A name with no meaning here stands for itself: the host may supply it. */
    public static List<String> resolve(String name) {
        return MEANINGS.getOrDefault(FrontMatter.fold(name), List.of(name.toLowerCase(Locale.ROOT)));
    }

    public static boolean isKnown(String name) {
        return MEANINGS.containsKey(FrontMatter.fold(name))
                || STANDARD.stream()
                        .anyMatch(tool -> NamePattern.matches(name, tool) || NamePattern.matches(tool, name));
    }

    /** The standard tool of which an unknown name is probably a misspelling. */
    public static Optional<String> likelyMeant(String name) {
        return STANDARD.stream()
                .filter(tool -> !isKnown(name) && Spelling.within(1, FrontMatter.fold(name), FrontMatter.fold(tool)))
                .findFirst();
    }

    /** {@code edit} for {@code write}, and the reverse. Either can change a file, so a denial of one needs the other. */
    public static Optional<String> otherWriter(String name) {
        return switch (name.toLowerCase(Locale.ROOT)) {
            case "write" -> Optional.of("edit");
            case "edit" -> Optional.of("write");
            default -> Optional.empty();
        };
    }

    /** The rule, and if it denies {@code write} or {@code edit}, the same denial of the other. */
    public static Stream<PermissionRule> withImpliedDenial(PermissionRule rule) {
        Optional<PermissionRule> implied = otherWriter(rule.toolPattern())
                .filter(other -> rule.permission() == Permission.DENY)
                .map(other -> PermissionRule.of(other, rule.argumentPattern(), Permission.DENY));
        return Stream.concat(Stream.of(rule), implied.stream());
    }
}
