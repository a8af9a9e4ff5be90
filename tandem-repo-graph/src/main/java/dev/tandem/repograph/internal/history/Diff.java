package dev.tandem.repograph.internal.history;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tandem.core.internal.workspace.Entry;
import dev.tandem.core.internal.workspace.Git;
import dev.tandem.core.internal.workspace.Workspace;
import dev.tandem.repograph.internal.text.Lazy;
import java.io.ByteArrayOutputStream;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** How the work tree differs from a commit. A renamed file is a deleted one and a new one. */
public final class Diff {
    private static final String FILE_HEADER = "diff --git ";
    private static final String SUBMODULE_MODE = "160000 ";
    private static final Pattern HUNK = Pattern.compile("@@ -\\S+ \\+(\\d+)(?:,(\\d+))? @@");
    private static final Pattern BLOB_HEADER = Pattern.compile("[0-9a-f]+ (\\w+) (\\d+)");

    private final Workspace workspace;
    private final Git git;
    private final String commit;
    private final boolean sharesHistory;
    private final Lazy<Map<String, Optional<Diff>>> submodules = new Lazy<>(this::findSubmodules);

    private Diff(Workspace workspace, String commit, boolean sharesHistory) {
        this.workspace = workspace;
        this.commit = commit;
        this.sharesHistory = sharesHistory;
        git = workspace.git();
    }

    /**
     * From the commit at which HEAD and the ref parted, so that what the ref's branch has gained since is no change.
     * Git's own spelling of that, {@code ref...HEAD}, is taken too. Empty if git knows no such commit.
     */
    public static Optional<Diff> since(Workspace workspace, String ref) {
        Git git = workspace.git();
        return commitOf(git, ref.replace('\n', ' ').replaceFirst("\\.\\.\\.(HEAD)?$", ""))
                .map(id -> {
                    Optional<String> base = commitId(git.run("merge-base", id, "HEAD"));
                    return new Diff(workspace, base.orElse(id), base.isPresent());
                });
    }

    private static Optional<String> commitOf(Git git, String name) {
        return commitId(
                git.run((name + "^{commit}\n").getBytes(UTF_8), List.of("cat-file", "--batch-check=%(objectname)")));
    }

    private static Optional<String> commitId(Optional<byte[]> output) {
        return output.map(id -> new String(id, UTF_8).strip()).filter(id -> id.matches("[0-9a-f]+"));
    }

    /** Why {@link #since} is empty. */
    public static String whyNone(Git git, String ref) {
        return git.run("rev-parse", "--git-dir").isPresent()
                ? "git knows no commit \"" + ref + "\" here"
                : "git cannot read a repository here: there is none, git is not installed, or another user owns it (see git's safe.directory)";
    }

    /**
     * The changed, deleted and new files, those of submodules included, with lines as they are numbered now.
     *
     * @param gaps is told where git could not be exact
     */
    public List<FileChange> changes(Consumer<String> gaps) {
        if (!sharesHistory) {
            gaps.accept("Git finds no commit that HEAD shares with the ref, as in a shallow clone. So whatever the ref"
                    + " has gained also counts as changed; git fetch --unshallow mends that.");
        }
        Git unfiltered = git.withoutFilters();
        Map<String, List<LineRange>> lines = unfiltered
                .run(
                        "diff-index",
                        "--patch",
                        "--unified=0",
                        "--no-renames",
                        "--no-ext-diff",
                        "--no-textconv",
                        "--no-prefix",
                        "--ignore-submodules=dirty",
                        "--relative",
                        commit,
                        "--")
                .map(Diff::changedLines)
                .orElseGet(() -> {
                    gaps.accept("Git lacks the old contents of some files, as in a partial clone. So each changed file"
                            + " counts whole, and the users of removed symbols may be missing.");
                    return changedFiles(unfiltered);
                });
        git.run("ls-files", "-z", "--others", "--exclude-standard")
                .ifPresent(untracked -> Git.fields(untracked).forEach(path -> lines.put(path, List.of())));
        submodules.get().forEach((folder, diff) -> {
            // One that is new, or lacks the commit that was recorded for it, has changed as a whole.
            lines.put(folder, List.of());
            diff.ifPresent(inner -> {
                lines.remove(folder);
                inner.changes(gaps).forEach(change -> lines.put(folder + "/" + change.path(), change.lines()));
            });
        });
        return lines.entrySet().stream()
                .map(file -> new FileChange(file.getKey(), file.getValue()))
                .toList();
    }

    /** Compares hashes alone, so it needs no old content. */
    private Map<String, List<LineRange>> changedFiles(Git unfiltered) {
        Map<String, List<LineRange>> files = new LinkedHashMap<>();
        Stream.of(
                        git.run(
                                "diff-index",
                                "--cached",
                                "--name-only",
                                "-z",
                                "--no-renames",
                                "--relative",
                                commit,
                                "--"),
                        unfiltered.run("ls-files", "-z", "--modified"))
                .map(names -> names.orElseThrow(
                        () -> new IllegalStateException("git could not compare the work tree with " + commit)))
                .forEach(names -> Git.fields(names).forEach(path -> files.put(path, List.of())));
        return files;
    }

    /** Each submodule that is checked out, with its changes since the commit that ours records for it. */
    private Map<String, Optional<Diff>> findSubmodules() {
        Map<String, Optional<Diff>> found = new TreeMap<>();
        for (String entry :
                git.run("ls-files", "-z", "--stage").map(Git::fields).orElse(List.of())) {
            String folder = entry.substring(entry.indexOf('\t') + 1);
            if (entry.startsWith(SUBMODULE_MODE)
                    && workspace
                            .stat(folder)
                            .filter(now -> now.kind() == Entry.Kind.FOLDER)
                            .isPresent()
                    && workspace.quickStat(folder + "/.git").isPresent()) {
                Workspace inner = Workspace.at(workspace.confine(folder));
                found.put(
                        folder,
                        commitId(git.run("rev-parse", "--verify", "--quiet", commit + ":./" + folder))
                                .flatMap(recorded -> commitOf(inner.git(), recorded))
                                .map(recorded -> new Diff(inner, recorded, true)));
            }
        }
        return found;
    }

    private static Map<String, List<LineRange>> changedLines(byte[] patch) {
        Map<String, List<LineRange>> lines = new LinkedHashMap<>();
        List<LineRange> ranges = new ArrayList<>();
        // Every line of a hunk starts with a sign, so content is never taken for a header.
        for (String line : new String(patch, ISO_8859_1).split("\n", -1)) {
            Matcher hunk = HUNK.matcher(line);
            if (line.startsWith(FILE_HEADER)) {
                ranges = lines.computeIfAbsent(path(line.substring(FILE_HEADER.length())), path -> new ArrayList<>());
            } else if (hunk.lookingAt()) {
                int first = Math.max(1, Integer.parseInt(hunk.group(1)));
                int count = hunk.group(2) == null ? 1 : Integer.parseInt(hunk.group(2));
                ranges.add(new LineRange(first, first + Math.max(0, count - 1)));
            }
        }
        return lines;
    }

    /** The header gives the same path twice, in C's quotes if it holds a control character, quote or backslash. */
    private static String path(String twice) {
        String name = twice.substring(0, twice.length() / 2);
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        boolean quoted = name.startsWith("\"");
        for (int i = quoted ? 1 : 0; i < name.length() - (quoted ? 1 : 0); i++) {
            char c = name.charAt(i);
            if (!quoted || c != '\\') {
                bytes.write(c);
            } else if (Character.isDigit(name.charAt(i + 1))) {
                bytes.write(Integer.parseInt(name, i + 1, i + 4, 8));
                i += 3;
            } else {
                int control = "abtnvfr".indexOf(name.charAt(++i));
                bytes.write(control >= 0 ? 7 + control : name.charAt(i));
            }
        }
        return bytes.toString(UTF_8);
    }

    /** The files that the commit has at or below the paths. */
    public List<String> filesAt(Collection<String> paths) {
        List<String> command = new ArrayList<>(List.of("ls-tree", "-r", "-z", "--name-only", commit, "--"));
        paths.forEach(path -> command.add("./" + path));
        return git.run(new byte[0], command).map(Git::fields).orElse(List.of());
    }

    /** What the files held in the commit, for those that it has. */
    public Map<String, byte[]> before(Collection<String> paths) {
        Map<String, byte[]> contents = blobs(paths);
        submodules.get().forEach((folder, diff) -> {
            List<String> inside = paths.stream()
                    .filter(path -> path.startsWith(folder + "/"))
                    .map(path -> path.substring(folder.length() + 1))
                    .toList();
            if (diff.isPresent() && !inside.isEmpty()) {
                diff.get().before(inside).forEach((path, content) -> contents.put(folder + "/" + path, content));
            }
        });
        return contents;
    }

    private Map<String, byte[]> blobs(Collection<String> paths) {
        List<String> asked = paths.stream().filter(path -> !path.contains("\n")).toList();
        StringBuilder names = new StringBuilder();
        asked.forEach(path -> names.append(commit).append(":./").append(path).append('\n'));
        String output = git.run(names.toString().getBytes(UTF_8), List.of("cat-file", "--batch"))
                .map(bytes -> new String(bytes, ISO_8859_1))
                .orElse("");
        Map<String, byte[]> contents = new HashMap<>();
        for (int i = 0, at = 0; i < asked.size() && at < output.length(); i++) {
            int end = output.indexOf('\n', at);
            Matcher header = BLOB_HEADER.matcher(output).region(at, end);
            at = end + 1;
            if (header.matches()) {
                int size = Integer.parseInt(header.group(2));
                if (header.group(1).equals("blob")) {
                    contents.put(asked.get(i), output.substring(at, at + size).getBytes(ISO_8859_1));
                }
                at += size + 1;
            }
        }
        return contents;
    }
}
