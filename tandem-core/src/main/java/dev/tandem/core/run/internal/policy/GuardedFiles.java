package dev.tandem.core.run.internal.policy;

import dev.tandem.core.internal.workspace.FileNames;
import dev.tandem.core.internal.workspace.SecretFiles;
import dev.tandem.core.internal.workspace.Workspace;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The files about which a call asks even when its tool is allowed. Names are matched in any letter case. */
public final class GuardedFiles {
    /** Why a call asks even though its tool is allowed. */
    enum Guard {
        NONE,
        SECRET,
        PROTECTED
    }

    /** Git runs what its folder holds, and the others say what agents may do. */
    private static final List<String> PROTECTED_FOLDERS = List.of(
            ".git",
            ".tandem",
            ".claude",
            ".opencode",
            ".agents",
            ".github/agents",
            ".github/chatmodes",
            ".github/skills");

    /** They count at any depth. Windows ignores a final dot or space. */
    private static final Pattern PROTECTED = Pattern.compile(
            PROTECTED_FOLDERS.stream().map(Pattern::quote).collect(Collectors.joining("|", "(^|/)(", ")[. ]*(/|$)")));

    /** The protected paths that are known without looking: those folders at the root, and the given ones. */
    final List<String> usualPaths;

    private final Optional<Workspace> workspace;
    private final Set<String> protectedPaths;

    /** {@code protectedPaths} are further relative paths that, with all below them, are not to be changed unasked. */
    public GuardedFiles(Optional<Workspace> workspace, Collection<String> protectedPaths) {
        this.workspace = workspace;
        this.usualPaths = Stream.concat(PROTECTED_FOLDERS.stream(), protectedPaths.stream())
                .toList();
        this.protectedPaths = protectedPaths.stream().map(FileNames::fold).collect(Collectors.toSet());
    }

    boolean isProtected(String path) {
        String name = FileNames.fold(path);
        return PROTECTED.matcher(name).find() || Workspace.isWithin(name, protectedPaths);
    }

    Guard guard(String path, boolean writing) {
        if (writing && isProtected(path)) {
            return Guard.PROTECTED;
        }
        // An edit's answer tells whether a text is in the file, so writing is guarded as reading is.
        return workspace.map(root -> SecretFiles.isSecret(root, path)).orElseGet(() -> SecretFiles.isSecret(path))
                ? Guard.SECRET
                : Guard.NONE;
    }

    /** Whether a pattern is about guarded files, as {@code .git/*} and {@code *.pem} are, and {@code *.md} is not. */
    boolean isNamedBy(String pattern, Guard guard) {
        boolean writing = guard == Guard.PROTECTED;
        return guard(pattern.replace("*", ""), writing) == guard || guard(pattern.replace('*', 'x'), writing) == guard;
    }
}
