package dev.tandem.core.agent;

import dev.tandem.core.internal.frontmatter.FrontMatter;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/** What the tools of Claude Code, OpenCode and Copilot are called here. */
final class ToolNames {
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
                "task", "agent agent/* custom-agent runSubagent agent/runSubagent");
        Map<String, List<String>> meanings = new HashMap<>();
        namesByMeaning.forEach((meaning, names) -> List.of(names.split(" "))
                .forEach(name -> meanings.put(FrontMatter.fold(name), List.of(meaning.split(" ")))));
        ToolAccess.STANDARD.forEach(tool -> meanings.put(FrontMatter.fold(tool), List.of(tool)));
        return Map.copyOf(meanings);
    }

    /** The tools that a name stands for. A name with no meaning here stands for itself: the host may supply it. */
    static List<String> resolve(String name) {
        return MEANINGS.getOrDefault(FrontMatter.fold(name), List.of(name.toLowerCase(Locale.ROOT)));
    }

    static boolean isKnown(String name) {
        return MEANINGS.containsKey(FrontMatter.fold(name))
                || ToolAccess.STANDARD.stream()
                        .anyMatch(tool -> NamePattern.matches(name, tool) || NamePattern.matches(tool, name));
    }

    /** The standard tool of which an unknown name is probably a misspelling. */
    static Optional<String> likelyMeant(String name) {
        return ToolAccess.STANDARD.stream()
                .filter(tool -> !isKnown(name) && Spelling.within(1, FrontMatter.fold(name), FrontMatter.fold(tool)))
                .findFirst();
    }
}
