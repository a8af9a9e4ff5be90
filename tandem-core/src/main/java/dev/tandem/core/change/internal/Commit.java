package dev.tandem.core.change.internal;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.tandem.core.internal.workspace.Git;
import dev.tandem.core.internal.workspace.Workspace;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** The files of a git commit that lie in a workspace. Git has their content, so it need not be copied beforehand. */
final class Commit {
    /** {@code mode} is git's, such as {@code 100644}. */
    record Blob(String mode, String id, long size) {}

    private final Git git;
    private final String revision;
    final Map<String, Blob> files = new HashMap<>();

    private Commit(Git git, String revision) {
        this.git = git;
        this.revision = revision;
    }

    /** Empty outside a repository, or if it has no such commit. */
    static Optional<Commit> read(Workspace workspace, String revision) {
        return workspace.git().run("ls-tree", "-rlz", revision).map(output -> {
            Commit commit = new Commit(workspace.git().withoutFilters(), revision);
            for (String line : Git.fields(output)) {
                int tab = line.indexOf('\t');
                String[] words = line.substring(0, tab).split(" +", -1);
                // A submodule has no size, and nor has an object that a partial clone lacks.
                if (Character.isDigit(words[3].charAt(0))) {
                    commit.files.put(line.substring(tab + 1), new Blob(words[0], words[2], Long.parseLong(words[3])));
                }
            }
            return commit;
        });
    }

    /** The files that may differ from the commit, new ones in the index included. Empty if git cannot tell. */
    Optional<List<String>> suspects() {
        return git.run("diff-index", "-z", "--name-only", "--relative", "--ignore-submodules", revision, "--")
                .map(Git::fields);
    }

    /**
     * The files that git vouches for: it has not been told to overlook them, no filter converts them, and it finds them
     * unchanged. Their line ends may still be converted, which their size shows.
     */
    Map<String, Blob> unchanged() {
        Set<String> plain = new HashSet<>(git.run("ls-files", "-vz", "--", ":(attr:!filter !working-tree-encoding)")
                .map(Git::fields)
                .orElse(List.of()));
        Map<String, Blob> unchanged = new HashMap<>(files);
        unchanged.keySet().removeIf(path -> !plain.contains("H " + path));
        suspects().ifPresentOrElse(paths -> paths.forEach(unchanged::remove), unchanged::clear);
        return unchanged;
    }

    /** A file's content with the line ends that a checkout gives it. */
    Optional<byte[]> checkedOut(String path) {
        return git.run("cat-file", "--filters", revision + ":" + path);
    }

    /** The content of as many of these blobs as fit in {@code room} bytes, and as git still has. */
    static Map<Blob, byte[]> contents(Workspace workspace, Collection<Blob> blobs, long room) {
        long[] left = {room};
        List<Blob> wanted = blobs.stream()
                .distinct()
                .filter(blob -> blob.size <= FileState.MAX_FILE_BYTES && (left[0] -= blob.size) >= 0)
                .toList();
        Map<Blob, byte[]> contents = new HashMap<>();
        if (wanted.isEmpty()) {
            return contents;
        }
        String ids = wanted.stream().map(blob -> blob.id + "\n").collect(Collectors.joining());
        byte[] output = workspace
                .git()
                .run(ids.getBytes(US_ASCII), List.of("cat-file", "--batch"))
                .orElse(new byte[0]);
        int at = 0;
        for (Blob blob : wanted) {
            String header = blob.id + " blob " + blob.size + "\n";
            int start = at + header.length();
            int end = start + (int) blob.size;
            if (end >= output.length || !header.equals(new String(output, at, header.length(), US_ASCII))) {
                break;
            }
            contents.put(blob, Arrays.copyOfRange(output, start, end));
            at = end + 1;
        }
        return contents;
    }
}
