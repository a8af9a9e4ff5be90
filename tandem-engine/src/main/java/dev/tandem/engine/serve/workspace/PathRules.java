package dev.tandem.engine.serve.workspace;

import dev.tandem.core.agent.PermissionRule;
import dev.tandem.core.run.Policy;
import java.io.File;
import java.nio.file.Path;
import java.util.List;

/** The server's rules name files from a workspace's root, while a session in a subfolder names them from there. */
final class PathRules {
    private static final List<String> FILE_TOOLS = List.of("read", "write", "edit");

    private PathRules() {}

    /** The same rules with absolute paths, which mean the same files in any folder. */
    static Policy anchored(Policy policy, Path root) {
        String base = root.toString().replace(File.separatorChar, '/').replaceFirst("/?\\z", "/");
        Policy anchored = Policy.standard();
        for (PermissionRule rule : policy.rules()) {
            String pattern = rule.argumentPattern();
            boolean isRelative = !pattern.matches("(?s)\\*|/.*|[A-Za-z]:/.*");
            if (!isRelative || FILE_TOOLS.stream().noneMatch(rule.toolPattern()::equalsIgnoreCase)) {
                anchored = anchored.with(rule);
            }
            for (String tool : FILE_TOOLS) {
                if (isRelative && rule.coversTool(tool)) {
                    anchored = anchored.with(
                            PermissionRule.of(tool, base + pattern.replaceFirst("^\\./", ""), rule.permission()));
                }
            }
        }
        return anchored;
    }
}
