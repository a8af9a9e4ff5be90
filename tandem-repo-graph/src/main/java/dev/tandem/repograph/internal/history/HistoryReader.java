package dev.tandem.repograph.internal.history;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tandem.core.internal.workspace.Git;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Reads commits from git, each only once. */
public final class HistoryReader {
    private static final int WINDOW = 5000;

    /** Starts each commit's header. No path that git would print looks like one. */
    private static final String HEADER = "//";

    private HistoryReader() {}

    /** The history of a commit, with whatever {@code known} holds reused. */
    public static History read(Git git, String head, boolean shallow, History known) {
        if (known.head.equals(head) && !shallow) {
            return known;
        }
        // A root commit, like the edge of a shallow clone, seems to add every file; a merge repeats its branch.
        List<String> window = git.run(
                        "rev-list", "--max-count=" + WINDOW, "--min-parents=1", "--max-parents=1", head, "--")
                .map(output -> new String(output, UTF_8).lines().toList())
                .orElse(List.of());
        Map<String, Commit> byId = new HashMap<>();
        known.commits.forEach(commit -> byId.put(commit.id(), commit));
        List<String> unknown =
                window.stream().filter(id -> !byId.containsKey(id)).toList();
        if (!unknown.isEmpty()) {
            describe(git, unknown).forEach(commit -> byId.put(commit.id(), commit));
        }
        List<Commit> commits =
                window.stream().map(byId::get).filter(Objects::nonNull).toList();
        boolean whole = !shallow && !window.isEmpty() && commits.size() == window.size();
        return new History(whole ? head : "", commits);
    }

    private static List<Commit> describe(Git git, List<String> ids) {
        List<String> command = List.of(
                "diff-tree",
                "--stdin",
                "--always",
                "-r",
                "-z",
                "--name-only",
                "--no-renames",
                "--relative",
                "--format=" + HEADER + "%H %B");
        List<String> fields = git.run((String.join("\n", ids) + "\n").getBytes(UTF_8), command)
                .map(Git::fields)
                .orElse(List.of());
        List<Commit> commits = new ArrayList<>();
        for (int at = 0; at < fields.size(); ) {
            String header = fields.get(at++);
            List<String> paths = new ArrayList<>();
            for (; at < fields.size() && !fields.get(at).startsWith(HEADER); at++) {
                paths.add(paths.isEmpty() ? fields.get(at).substring(1) : fields.get(at)); // after a newline
            }
            int space = header.indexOf(' ');
            commits.add(Commit.of(header.substring(HEADER.length(), space), header.substring(space + 1), paths));
        }
        return commits;
    }
}
