package dev.tandem.core.internal.workspace;

import java.io.IOException;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** One pass over a workspace: by git where git answers, else by walking with the ignore rules. */
final class Listing {
    private static final String GIT = ".git";
    private static final long MAX_RULE_FILE_BYTES = 1 << 20;

    private final Path root;
    private final Predicate<String> wanted;
    private final List<Entry> entries = new ArrayList<>();
    private final Map<String, Boolean> realFolders = new HashMap<>();
    private @Nullable FolderVisitor visitor;
    private Optional<Consumer<String>> ignored = Optional.empty();

    /** {@code wanted} must accept the folders above each path that it accepts. */
    Listing(Path root, Predicate<String> wanted) {
        this.root = root;
        this.wanted = wanted;
    }

    List<Entry> run(Optional<Consumer<String>> ignoredPaths) {
        ignored = ignoredPaths;
        return run();
    }

    List<Entry> run() {
        repository("");
        entries.sort(Comparator.comparing(Entry::path));
        return entries;
    }

    /** Makes the same pass, for the sake of its folders. */
    void visitFolders(FolderVisitor folders) {
        visitor = folders;
        repository("");
    }

    /** Here and below, {@code folder} is empty or ends in a slash. */
    private void repository(String folder) {
        FolderVisitor folders = visitor;
        if (folders != null) {
            folders.repository(folder);
        }
        Path path = FileNames.resolve(root, folder);
        List<String> names = new Git(path)
                .run("ls-files", "-coz", "--exclude-standard")
                .map(Git::fields)
                .orElse(List.of());
        // Git also lists nothing for a folder that some enclosing repository ignores.
        if (names.isEmpty()) {
            walk(folder, withRules(IgnoreRules.NONE, folder, GIT + "/info/exclude"));
            return;
        }
        if (folders != null) {
            new GitFolders(path, names)
                    .visit(below -> folders.folder(folder + below))
                    .forEach(submodule -> stat(folder + submodule).ifPresent(this::nested));
            return;
        }
        ignored.ifPresent(told -> ignoredByGit(path).forEach(name -> told.accept(folder + name)));
        for (String name : new LinkedHashSet<>(names)) {
            boolean untrackedRepository = name.endsWith("/");
            String full = folder + (untrackedRepository ? name.substring(0, name.length() - 1) : name);
            stat(full).ifPresent(entry -> {
                if (entry.kind() != Entry.Kind.FOLDER || untrackedRepository) {
                    entries.add(entry);
                } else if (holdsRepository(full)) {
                    nested(entry);
                }
            });
        }
    }

    /** Git also names a folder that merely holds nothing but ignored files, and then those files after it. */
    private static List<String> ignoredByGit(Path top) {
        List<String> names = new Git(top)
                .run("ls-files", "-oiz", "--exclude-standard", "--directory")
                .map(Git::fields)
                .orElse(List.of());
        return IntStream.range(0, names.size())
                .filter(i -> !names.get(i).endsWith("/")
                        || i + 1 == names.size()
                        || !names.get(i + 1).startsWith(names.get(i)))
                .mapToObj(i -> names.get(i).replaceFirst("/$", ""))
                .toList();
    }

    private void nested(Entry folder) {
        boolean worktree = smallText(folder.path() + "/" + GIT)
                .filter(link -> link.strip().matches("(?s).*[/\\\\]worktrees[/\\\\][^/\\\\]+"))
                .isPresent();
        if (worktree) {
            entries.add(folder);
        } else {
            repository(folder.path() + "/");
        }
    }

    private void walk(String folder, IgnoreRules inherited) {
        if (visitor != null) {
            visitor.folder(folder);
        }
        IgnoreRules rules = withRules(inherited, folder, ".gitignore");
        for (String name : children(folder)) {
            stat(name).ifPresent(entry -> {
                if (rules.ignores(name, entry.kind() == Entry.Kind.FOLDER)) {
                    ignored.ifPresent(told -> told.accept(name));
                } else if (entry.kind() != Entry.Kind.FOLDER) {
                    entries.add(entry);
                } else if (holdsRepository(name)) {
                    nested(entry);
                } else {
                    walk(name + "/", rules);
                }
            });
        }
    }

    private List<String> children(String folder) {
        List<String> names = new ArrayList<>();
        try (DirectoryStream<Path> children = Files.newDirectoryStream(FileNames.resolve(root, folder))) {
            children.forEach(child -> names.add(FileNames.relative(root, child)));
        } catch (IOException | DirectoryIteratorException e) {
            entries.add(Entry.unreadable(folder.isEmpty() ? "." : folder.substring(0, folder.length() - 1)));
        }
        return names;
    }

    /** What is at the path now; empty if it is unwanted, gone, or reached through a link. */
    Optional<Entry> stat(String path) {
        if (Thread.currentThread().isInterrupted()) {
            throw new CancellationException("Interrupted while listing " + root);
        }
        return wanted.test(path) && isPlain(path) ? readEntry(path) : Optional.empty();
    }

    /** Git's index may name a file whose folder has since become a link, and a forged index may name anything. */
    private boolean isPlain(String path) {
        int slash = path.lastIndexOf('/');
        String name = path.substring(slash + 1);
        if (name.isEmpty()
                || name.equals(".")
                || name.equals("..")
                || name.equalsIgnoreCase(GIT)
                || !FileNames.isOrdinary(root, name)) {
            return false;
        }
        if (slash < 0) {
            return true;
        }
        String parent = path.substring(0, slash);
        Boolean real = realFolders.get(parent);
        if (real == null) {
            real = isPlain(parent)
                    && readEntry(parent)
                            .filter(entry -> entry.kind() == Entry.Kind.FOLDER || entry.kind() == Entry.Kind.UNREADABLE)
                            .isPresent();
            realFolders.put(parent, real);
        }
        return real;
    }

    private Optional<Entry> readEntry(String path) {
        try {
            return Optional.of(Entry.of(path, FileNames.resolve(root, path)));
        } catch (NoSuchFileException e) {
            boolean nameIsNotUtf8 = path.indexOf('\uFFFD') >= 0;
            return nameIsNotUtf8 ? Optional.of(Entry.unreadable(path)) : Optional.empty();
        } catch (IOException | InvalidPathException e) {
            return Optional.of(Entry.unreadable(path));
        }
    }

    private boolean holdsRepository(String folder) {
        return Files.exists(FileNames.resolve(root, folder + "/" + GIT), LinkOption.NOFOLLOW_LINKS);
    }

    private IgnoreRules withRules(IgnoreRules rules, String folder, String ruleFile) {
        return smallText(folder + ruleFile)
                .map(text -> rules.plus(folder, text))
                .orElse(rules);
    }

    private Optional<String> smallText(String path) {
        if (readEntry(path)
                .filter(entry -> entry.kind() == Entry.Kind.FILE && entry.size() <= MAX_RULE_FILE_BYTES)
                .isEmpty()) {
            return Optional.empty();
        }
        try {
            return TextFile.decode(Files.readAllBytes(FileNames.resolve(root, path)))
                    .map(TextFile::text);
        } catch (IOException e) {
            return Optional.empty();
        }
    }
}
