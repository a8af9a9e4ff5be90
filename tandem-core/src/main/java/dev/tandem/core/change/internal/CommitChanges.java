package dev.tandem.core.change.internal;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.tandem.core.change.Changes;
import dev.tandem.core.change.internal.Commit.Blob;
import dev.tandem.core.change.internal.FileState.Kind;
import dev.tandem.core.internal.workspace.Git;
import dev.tandem.core.internal.workspace.Workspace;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;

/** Compares a repository's files, committed or not, with a commit. Git's index is not written. */
public final class CommitChanges {
    private CommitChanges() {}

    /** The workspace must be the top of its repository. */
    public static Changes since(Workspace workspace, String revision) throws IOException {
        Commit commit =
                Commit.read(workspace, revision).orElseThrow(() -> new IOException("git cannot read " + revision));
        Set<String> paths = new TreeSet<>(commit.suspects().orElseThrow(() -> new IOException("git cannot compare")));
        paths.addAll(Git.fields(workspace.git().require("ls-files", "-oz", "--exclude-standard")));
        List<Blob> blobs =
                paths.stream().map(commit.files::get).filter(Objects::nonNull).toList();
        Map<Blob, byte[]> contents = Commit.contents(workspace, blobs, FileState.MAX_TOTAL_BYTES);
        List<Change> changes = new ArrayList<>();
        long room = FileState.MAX_TOTAL_BYTES;
        for (String path : paths) {
            long left = room;
            FileState after = workspace
                    .stat(path)
                    .filter(FileState::isTracked)
                    .map(entry -> FileState.read(workspace, entry, left))
                    .orElse(FileState.ABSENT);
            Blob blob = commit.files.get(path);
            FileState before = FileState.ABSENT;
            if (blob != null) {
                // Git may convert line ends on checkout, and then every line would seem to have changed.
                Optional<byte[]> content = Optional.ofNullable(contents.get(blob))
                        .map(stored -> hasCrlf(after) ? commit.checkedOut(path).orElse(stored) : stored);
                before = content.map(bytes -> state(blob, bytes, after)).orElse(FileState.UNKNOWN);
            }
            if (!before.isSame(after)) {
                changes.add(new Change(path, before, after, false));
                room -= after.size();
            }
        }
        return new ChangeSet(workspace.root(), changes, "");
    }

    private static boolean hasCrlf(FileState state) {
        return state.content()
                .filter(bytes -> new String(bytes, ISO_8859_1).contains("\r\n"))
                .isPresent();
    }

    /** Of a file's permissions, git keeps only whether it is executable. */
    private static FileState state(Blob blob, byte[] content, FileState now) {
        if (now.exists() && now.gitMode().equals(blob.mode())) {
            return FileState.of(now.kind(), now.permissions(), content);
        }
        return blob.mode().equals("120000")
                ? FileState.of(Kind.LINK, "", content)
                : FileState.of(Kind.FILE, blob.mode().equals("100755") ? "rwxr-xr-x" : "rw-r--r--", content);
    }
}
