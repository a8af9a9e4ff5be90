package dev.tandem.core.run.internal.policy;

import dev.tandem.core.internal.files.Folders;
import dev.tandem.core.internal.files.StateFolders;
import dev.tandem.core.internal.workspace.SecretFiles;
import dev.tandem.core.internal.workspace.Workspace;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;

/** What a sandbox must keep from a run's commands, found in one walk of the workspace, ignored files included. */
public final class GuardedPaths {
    private final Workspace workspace;
    private final Authority authority;
    private final boolean hasReadRules;
    private final List<Path> unreadable = new ArrayList<>();
    private final Set<Path> protectedPaths = new TreeSet<>();

    public GuardedPaths(Workspace workspace, Authority authority) throws IOException {
        this.workspace = workspace;
        this.authority = authority;
        this.hasReadRules = authority.limitsReading();
        authority.usualProtectedPaths().stream()
                .filter(authority::protects)
                .forEach(path -> target(path).ifPresent(protectedPaths::add));
        walk(workspace.root(), false, false);
    }

    public List<Path> unreadable() {
        return List.copyOf(unreadable);
    }

    public List<Path> protectedPaths() {
        return List.copyOf(protectedPaths);
    }

    /** Returns whether nothing in the folder may be read. */
    private boolean walk(Path folder, boolean inProtected, boolean inState) throws IOException {
        if (Thread.currentThread().isInterrupted()) {
            throw new InterruptedIOException("Interrupted while looking for guarded files");
        }
        boolean state = inState || StateFolders.isMarked(folder);
        boolean allUnreadable = true;
        for (Path entry : Folders.entries(folder)) {
            String path = workspace.relative(entry);
            boolean isProtected = inProtected || authority.protects(path);
            if (isProtected && !inProtected) {
                target(path).ifPresent(protectedPaths::add);
            }
            if (Folders.isFolder(entry)) {
                allUnreadable &= folder(entry, path, isProtected, state);
            } else if ((state || hasReadRules || SecretFiles.isSecret(path)) && !authority.mayRead(path)) {
                target(path).filter(Files::exists).ifPresent(unreadable::add);
            } else {
                allUnreadable = false;
            }
        }
        return allUnreadable;
    }

    /** A folder in which no file could be read, whatever its name, is given in place of its files. */
    private boolean folder(Path folder, String path, boolean isProtected, boolean inState) throws IOException {
        boolean whole;
        try {
            whole = walk(folder, isProtected, inState) && !authority.mayRead(path + "/any");
        } catch (AccessDeniedException e) {
            // Its files are unknown, and a command could give itself the right to list them.
            whole = true;
        }
        if (whole) {
            unreadable.removeIf(file -> file.startsWith(folder));
            unreadable.add(folder);
        }
        return whole;
    }

    /** Where a path leads, if that is in the workspace. */
    private Optional<Path> target(String path) {
        try {
            return Optional.of(workspace.confine(path));
        } catch (IllegalArgumentException outsideOrALoop) {
            return Optional.empty();
        }
    }
}
