package dev.tandem.core.run.internal.tools;

import dev.tandem.core.internal.text.Clip;
import dev.tandem.core.internal.workspace.Encoding;
import dev.tandem.core.internal.workspace.Entry;
import dev.tandem.core.internal.workspace.FileNames;
import dev.tandem.core.internal.workspace.TextFile;
import dev.tandem.core.internal.workspace.Workspace;
import dev.tandem.core.tool.Description;
import dev.tandem.core.tool.Tool;
import dev.tandem.core.tool.Tools;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** {@code glob} and {@code grep}, over the files that git sees. */
public final class SearchTools {
    private static final int MAX_RESULTS = 200;
    private static final int MAX_LINE_CHARS = 300;

    record Glob(
            @Description("Such as *.java or src/**/*.{ts,tsx}")
            String pattern,

            @Description("Folder to search") Optional<String> path) {}

    record Grep(
            @Description("RE2 regular expression") String pattern,
            @Description("Folder or file to search") Optional<String> path,
            @Description("Only files that match this") Optional<String> glob,
            Optional<Boolean> ignore_case) {}

    private enum Caveat {
        GUARDED("Files not searched, because the policy guards them"),
        UNREADABLE("Files not searched, because they are too large or unreadable"),
        GUESSED_ENCODING("Files that are not UTF-8, where non-ASCII text may have been missed");

        final String text;

        Caveat(String text) {
            this.text = text;
        }
    }

    private final Workspace workspace;
    private final Predicate<String> readable;

    private SearchTools(Workspace workspace, Predicate<String> readable) {
        this.workspace = workspace;
        this.readable = readable;
    }

    /** {@code readable} says which files may be read without asking. Searching the others would be a way round that. */
    public static List<Tool> create(Workspace workspace, Predicate<String> readable) {
        SearchTools tools = new SearchTools(workspace, readable);
        return List.of(
                Tools.readOnly("glob", "Finds files by name. Skips what git ignores.", Glob.class, tools::glob),
                Tools.readOnly("grep", "Finds lines in files. Skips what git ignores.", Grep.class, tools::grep));
    }

    private List<Entry> files(Optional<String> path, Optional<String> glob) {
        WorkspaceFile top = new WorkspaceFile(workspace, path.orElse(""));
        if (!top.exists()) {
            throw new IllegalArgumentException(top.name() + " does not exist");
        }
        String folder = workspace.relative(top.path());
        if (!Files.isDirectory(top.path())) {
            return workspace.stat(folder).filter(entry -> entry.kind() == Entry.Kind.FILE).stream()
                    .toList();
        }
        String root = FileNames.prefix(workspace.root());
        Predicate<String> wanted = glob.filter(text -> !text.isBlank())
                .map(text -> SearchPatterns.glob(text.startsWith(root) ? "./" + text.substring(root.length()) : text))
                .orElse(any -> true);
        int below = folder.isEmpty() ? 0 : folder.length() + 1;
        return workspace.list(List.of(folder)).stream()
                .filter(entry -> entry.kind() == Entry.Kind.FILE)
                .filter(entry -> wanted.test(entry.path().substring(below)) || (below > 0 && wanted.test(entry.path())))
                .toList();
    }

    private String glob(Glob glob) {
        List<Entry> files = files(glob.path(), Optional.of(glob.pattern()));
        String names = files.stream().limit(MAX_RESULTS).map(Entry::path).collect(Collectors.joining("\n"));
        if (files.size() > MAX_RESULTS) {
            return names + "\n[%d more files. Narrow the pattern.]".formatted(files.size() - MAX_RESULTS);
        }
        return files.isEmpty() ? "No files match." : names;
    }

    private String grep(Grep grep) throws InterruptedException {
        Predicate<String> matches =
                SearchPatterns.regex(grep.pattern(), grep.ignore_case().orElse(false));
        List<String> found = new ArrayList<>();
        Map<Caveat, Integer> caveats = new EnumMap<>(Caveat.class);
        for (Entry file : files(grep.path(), grep.glob())) {
            search(file, matches, found).ifPresent(caveat -> caveats.merge(caveat, 1, Integer::sum));
            if (found.size() > MAX_RESULTS) {
                found.set(MAX_RESULTS, "[There are more matches. Narrow the search.]");
                break;
            }
        }
        if (grep.pattern().chars().allMatch(c -> c < 0x80)) {
            caveats.remove(Caveat.GUESSED_ENCODING);
        }
        StringBuilder output = new StringBuilder(found.isEmpty() ? "No lines match." : String.join("\n", found));
        caveats.forEach((caveat, files) -> output.append("\n[" + caveat.text + ": " + files + "]"));
        return output.toString();
    }

    /** Adds the file's matches, up to one past the limit. Returns why some may be missing. */
    private Optional<Caveat> search(Entry file, Predicate<String> matches, List<String> found)
            throws InterruptedException {
        if (!readable.test(file.path())) {
            return Optional.of(Caveat.GUARDED);
        }
        if (file.size() > WorkspaceFile.MAX_BYTES) {
            return Optional.of(Caveat.UNREADABLE);
        }
        Optional<TextFile> text;
        try {
            text = TextFile.decode(workspace.read(file.path(), WorkspaceFile.MAX_BYTES));
        } catch (IOException e) {
            return Optional.of(Caveat.UNREADABLE);
        }
        int before = found.size();
        Iterator<String> lines = text.map(TextFile::rawText).orElse("").lines().iterator();
        for (int number = 1; lines.hasNext() && found.size() <= MAX_RESULTS; number++) {
            if (Thread.interrupted()) {
                throw new InterruptedException();
            }
            String line = lines.next();
            if (matches.test(line)) {
                found.add(file.path() + ":" + number + ":" + Clip.head(line, MAX_LINE_CHARS));
            }
        }
        return text.filter(read -> found.size() == before && read.encoding().source() == Encoding.Source.GUESS)
                .map(unused -> Caveat.GUESSED_ENCODING);
    }
}
