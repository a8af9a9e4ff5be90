package dev.tandem.core.internal.workspace;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/** Finds the folders of one git repository that hold a listed file or are not ignored. Git itself lists only files. */
final class GitFolders {
    private final Path top;
    private final Set<String> listed;
    private final Set<String> aboveListed = new HashSet<>();

    /** {@code names} is what {@code git ls-files} printed in {@code top}. */
    GitFolders(Path top, List<String> names) {
        this.top = top;
        listed = new HashSet<>(names);
        for (String name : names) {
            int slash = name.lastIndexOf('/');
            while (slash > 0 && aboveListed.add(name.substring(0, slash + 1))) {
                slash = name.lastIndexOf('/', slash - 1);
            }
        }
    }

    /**
     * Gives each folder to {@code visitor} before reading it, as a path that is empty or ends in a slash.
     *
     * @return the submodules, which have their own ignore rules and are not visited
     */
    List<String> visit(Consumer<String> visitor) {
        Deque<String> pending = new ArrayDeque<>(List.of(""));
        List<String> submodules = new ArrayList<>();
        List<String> maybeIgnored = new ArrayList<>();
        while (!pending.isEmpty()) {
            String folder = pending.pop();
            visitor.accept(folder);
            boolean otherRepository = listed.contains(folder);
            for (String child : otherRepository ? List.<String>of() : subfolders(folder)) {
                if (aboveListed.contains(child + "/")) {
                    pending.add(child + "/");
                } else if (listed.contains(child)
                        && Files.exists(FileNames.resolve(top, child + "/.git"), LinkOption.NOFOLLOW_LINKS)) {
                    submodules.add(child);
                } else {
                    maybeIgnored.add(child);
                }
            }
            if (pending.isEmpty() && !maybeIgnored.isEmpty()) {
                notIgnored(maybeIgnored).forEach(child -> pending.add(child + "/"));
                maybeIgnored.clear();
            }
        }
        return submodules;
    }

    private List<String> subfolders(String folder) {
        List<String> names = new ArrayList<>();
        try (DirectoryStream<Path> children = Files.newDirectoryStream(FileNames.resolve(top, folder))) {
            for (Path child : children) {
                if (Files.isDirectory(child, LinkOption.NOFOLLOW_LINKS) && !child.endsWith(".git")) {
                    names.add(FileNames.relative(top, child));
                }
            }
        } catch (IOException | DirectoryIteratorException e) {
            // Git cannot list what is in it either.
        }
        return names;
    }

    private List<String> notIgnored(List<String> folders) {
        String input = folders.stream().map(folder -> "./" + folder + "\0").collect(Collectors.joining());
        Set<String> ignored = Set.copyOf(new Git(top)
                .run(input.getBytes(UTF_8), List.of("check-ignore", "--no-index", "-z", "--stdin"))
                .map(Git::fields)
                .orElse(List.of()));
        return folders.stream()
                .filter(folder -> !ignored.contains("./" + folder))
                .toList();
    }
}
