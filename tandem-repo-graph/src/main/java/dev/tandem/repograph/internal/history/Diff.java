package dev.tandem.repograph.internal.history;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tandem.core.internal.workspace.Git;
import java.io.ByteArrayOutputStream;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** How the work tree differs from a commit. A renamed file is a deleted one and a new one. */
public final class Diff {
    private static final String FILE_HEADER = "diff --git ";
    private static final Pattern HUNK = Pattern.compile("@@ -\\S+ \\+(\\d+)(?:,(\\d+))? @@");
    private static final Pattern BLOB_HEADER = Pattern.compile("[0-9a-f]+ (\\w+) (\\d+)");

    private final Git git;
    private final String commit;

    private Diff(Git git, String commit) {
        this.git = git;
        this.commit = commit;
    }

    /**
     * From the commit at which HEAD and the ref parted, so that what the ref's branch has gained since is no change.
     * Git's own spelling of that, {@code ref...HEAD}, is taken too. Empty if git knows no such commit.
     */
    public static Optional<Diff> since(Git git, String ref) {
        String name = ref.replace('\n', ' ').replaceFirst("\\.\\.\\.(HEAD)?$", "");
        return commitId(git.run(
                        (name + "^{commit}\n").getBytes(UTF_8), List.of("cat-file", "--batch-check=%(objectname)")))
                .map(id -> new Diff(
                        git, commitId(git.run("merge-base", id, "HEAD")).orElse(id)));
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

    /** The changed, deleted and new files, with lines as they are numbered now. */
    public List<FileChange> changes() {
        byte[] patch = git.withoutFilters()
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
                .orElseThrow(() -> new IllegalStateException("git could not compare the work tree with " + commit));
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
        git.run("ls-files", "-z", "--others", "--exclude-standard")
                .ifPresent(untracked -> Git.fields(untracked).forEach(path -> lines.put(path, List.of())));
        return lines.entrySet().stream()
                .map(file -> new FileChange(file.getKey(), file.getValue()))
                .toList();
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

    /** What the files held in the commit, for those that it has. */
    public Map<String, byte[]> before(Collection<String> paths) {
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
