package dev.tandem.repograph.internal.history;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tandem.core.internal.workspace.FileNames;
import dev.tandem.core.internal.workspace.Git;
import dev.tandem.core.internal.workspace.Workspace;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** Which commit a workspace had checked out at one moment, and a cheap way to tell whether it still has. */
public final class Checkout {
    private static final int MAX_REF_BYTES = 4096;
    private static final String SYMBOLIC = "ref: ";

    private final Git git;
    private final Path gitFolder;
    private final Path commonFolder;
    private final String prefix;
    private final boolean shallow;
    private final Optional<String> commit;

    /** What git's own files said of HEAD when it was last seen to be {@link #commit}. */
    private volatile String seen;

    private Checkout(Workspace workspace, List<String> answers) {
        git = workspace.git();
        gitFolder = FileNames.resolve(workspace.root(), answers.get(0));
        commonFolder = FileNames.resolve(workspace.root(), answers.get(1)).normalize();
        shallow = answers.get(2).equals("true");
        prefix = answers.get(3);
        seen = glance();
        commit = head();
    }

    /** Empty outside a git repository. */
    public static Optional<Checkout> of(Workspace workspace) {
        return workspace
                .git()
                .run("rev-parse", "--git-dir", "--git-common-dir", "--is-shallow-repository", "--show-prefix")
                .map(output -> new String(output, UTF_8).lines().toList())
                .filter(answers -> answers.size() == 4)
                .map(answers -> new Checkout(workspace, answers));
    }

    /** Empty before the first commit. */
    public Optional<String> commit() {
        return commit;
    }

    /** The same for the same folder in every worktree of a repository. */
    public String repository() {
        return FileNames.text(commonFolder) + "\0" + prefix;
    }

    public History history(History known) {
        return commit.map(head -> HistoryReader.read(git, head, shallow, known)).orElse(History.NONE);
    }

    /** Starts git only if the files that decide HEAD have changed. */
    public boolean hasMoved() {
        String now = glance();
        if (now.equals(seen)) {
            return false;
        }
        boolean moved = !head().equals(commit);
        if (!moved) {
            seen = now;
        }
        return moved;
    }

    private Optional<String> head() {
        return git.run("rev-parse", "--quiet", "--verify", "HEAD^{commit}").map(id -> new String(id, UTF_8).strip());
    }

    private String glance() {
        String head = start(gitFolder, "HEAD");
        String branch = head.startsWith(SYMBOLIC + "refs/") && !head.contains("..")
                ? start(commonFolder, head.substring(SYMBOLIC.length()).strip())
                : "";
        long packed = commonFolder.resolve("packed-refs").toFile().lastModified();
        String tables = "reftable/tables.list";
        return head + branch + packed + start(gitFolder, tables) + start(commonFolder, tables);
    }

    private static String start(Path folder, String name) {
        try {
            Path file = FileNames.resolve(folder, name);
            if (!Files.isRegularFile(file)) {
                return "";
            }
            try (InputStream in = Files.newInputStream(file)) {
                return new String(in.readNBytes(MAX_REF_BYTES), UTF_8);
            }
        } catch (IOException | InvalidPathException e) {
            return "";
        }
    }
}
