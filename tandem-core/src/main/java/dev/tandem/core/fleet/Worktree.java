package dev.tandem.core.fleet;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tandem.core.change.Changes;
import dev.tandem.core.change.internal.CommitChanges;
import dev.tandem.core.fleet.internal.store.Json;
import dev.tandem.core.internal.files.Folders;
import dev.tandem.core.internal.files.StateFolders;
import dev.tandem.core.internal.workspace.FileNames;
import dev.tandem.core.internal.workspace.Git;
import dev.tandem.core.internal.workspace.Workspace;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** An agent's own git worktree and branch. It can still be read after the agent is deleted, unless it was removed. */
public final class Worktree {
    private static final System.Logger LOG = System.getLogger(Worktree.class.getName());
    private static final String BRANCH_PREFIX = "tandem/";

    /** Its part of an agent's record. {@code base} is the commit that it started from. */
    record Stored(String directory, String source, String branch, String base) {}

    final Stored stored;
    private final Path directory;
    private final Path source;

    Worktree(Stored stored) {
        this.stored = stored;
        this.directory = Json.path(stored.directory);
        this.source = Json.path(stored.source);
    }

    /** Whether the folder is in a git repository, and in its current commit. */
    static boolean canStartFrom(Path source) {
        return new Git(source).run("cat-file", "-e", "HEAD:./").isPresent();
    }

    /** Checks the source's current commit out in {@code parent/agentId}, on a new branch. */
    static Worktree create(Path source, Path parent, String agentId) throws IOException {
        StateFolders.hideFromGit(Folders.createPrivate(parent));
        Git git = new Git(source).withoutFilters();
        Stored stored = new Stored(
                FileNames.text(parent.resolve(agentId)),
                FileNames.text(source),
                BRANCH_PREFIX + agentId,
                line(git.require("rev-parse", "HEAD")));
        git.require("worktree", "add", "--quiet", "-b", stored.branch, stored.directory, stored.base);
        return new Worktree(stored);
    }

    /** The folder of the worktree that stands for the source, which may lie below its repository's top. */
    Path workingDirectory() throws IOException {
        return FileNames.resolve(directory, line(new Git(source).require("rev-parse", "--show-prefix")));
    }

    /** The worktree's top folder. */
    public Path directory() {
        return directory;
    }

    /** The folder that the agent was spawned for. */
    public Path source() {
        return source;
    }

    /** Such as {@code tandem/k3x9pq}. */
    public String branch() {
        return stored.branch;
    }

    /**
     * What the worktree holds now, committed or not, against the last commit that it shares with its source. Files that
     * git ignores are left out.
     *
     * @throws FleetException if the worktree is gone
     */
    public Changes changes() {
        if (!Files.exists(directory.resolve(".git"))) {
            throw new FleetException(FleetException.Reason.NOT_FOUND, "The worktree %s is gone".formatted(directory));
        }
        try {
            return CommitChanges.since(Workspace.at(directory), lastSharedCommit());
        } catch (IOException e) {
            throw new FleetException("compare the worktree " + directory, e);
        }
    }

    /** Never one before the base, as it would be if the source were now on an older branch. */
    private String lastSharedCommit() {
        Git git = new Git(directory);
        return new Git(source)
                .run("rev-parse", "HEAD")
                .flatMap(head -> git.run("merge-base", "HEAD", line(head)))
                .map(Worktree::line)
                .filter(shared -> git.run("merge-base", "--is-ancestor", stored.base, shared)
                        .isPresent())
                .orElse(stored.base);
    }

    /** Removes the worktree and its branch, unless that could lose work. In any doubt both stay. */
    void removeIfMerged() {
        try {
            if (!hasUncommittedFiles() && !hasUnmergedCommits()) {
                Git git = new Git(source).withoutFilters();
                git.require("worktree", "remove", stored.directory);
                git.require("branch", "--quiet", "-D", stored.branch);
            }
        } catch (IOException e) {
            LOG.log(System.Logger.Level.WARNING, "Did not remove the branch {0}: {1}", stored.branch, e.getMessage());
        }
    }

    /** Ignored files count, though git would remove them unasked: a build's output cannot be told from a report. */
    private boolean hasUncommittedFiles() throws IOException {
        Git git = new Git(directory).withoutFilters();
        return git.require("status", "--porcelain", "-unormal", "--ignored", "--ignore-submodules=none").length > 0;
    }

    /** The agent may have left its branch, so its present commit counts too. */
    private boolean hasUnmergedCommits() throws IOException {
        String others = "--exclude=" + stored.branch;
        String own = "refs/heads/" + stored.branch;
        Git git = new Git(directory);
        return git.require("rev-list", "-1", "HEAD", own, "--not", stored.base, others, "--branches", "--").length > 0;
    }

    private static String line(byte[] output) {
        return new String(output, UTF_8).replaceFirst("\n\\z", "");
    }

    @Override
    public String toString() {
        return "%s, on the branch %s".formatted(stored.directory, stored.branch);
    }
}
