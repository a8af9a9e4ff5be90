package dev.tandem.core.run.internal.tools;

import dev.tandem.core.internal.text.Clip;
import dev.tandem.core.internal.workspace.FileNames;
import dev.tandem.core.internal.workspace.TextFile;
import dev.tandem.core.internal.workspace.Workspace;
import dev.tandem.core.tool.Description;
import dev.tandem.core.tool.Tool;
import dev.tandem.core.tool.Tools;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** {@code read}: a file's numbered lines, or a folder's entries. */
public final class ReadTool {
    private static final int DEFAULT_LINES = 2000;
    private static final int MAX_LINE_CHARS = 2000;

    /** Left free in a page for the note that says where to go on. */
    private static final int NOTE_CHARS = 100;

    record Arguments(
            String path,
            @Description("First line, from 1") Optional<Integer> offset,
            @Description("How many lines") Optional<Integer> limit) {}

    private ReadTool() {}

    public static Tool create(Workspace workspace, SeenFiles seen, int maxChars) {
        return Tools.readOnly(
                "read",
                "Reads a text file, with line numbers, or lists a folder. Paths are relative to the workspace.",
                Arguments.class,
                arguments -> read(new WorkspaceFile(workspace, arguments.path()), seen, arguments, maxChars));
    }

    private static String read(WorkspaceFile file, SeenFiles seen, Arguments arguments, int maxChars)
            throws IOException {
        boolean folder = Files.isDirectory(file.path());
        byte[] bytes = folder ? new byte[0] : file.bytes();
        Iterator<String> lines = (folder ? entries(file.path()).stream() : lines(file, bytes, seen)).iterator();
        int first = Math.max(1, arguments.offset().orElse(1));
        long last = first - 1L + Math.max(1, arguments.limit().orElse(DEFAULT_LINES));
        StringBuilder page = new StringBuilder();
        int total = 0;
        while (lines.hasNext()) {
            String line = lines.next();
            if (++total >= first && total <= last) {
                String shown = (folder ? "" : total + "\t") + Clip.head(line, MAX_LINE_CHARS) + "\n";
                if (total > first && page.length() + shown.length() > maxChars - NOTE_CHARS) {
                    last = total - 1L;
                } else {
                    page.append(shown);
                }
            }
        }
        if (total == 0) {
            return file.name() + " is empty.";
        }
        if (first > total) {
            throw new IllegalArgumentException("%s has only %d lines".formatted(file.name(), total));
        }
        if (!folder) {
            seen.notePage(file, bytes, first, (int) Math.min(last, total), total);
        }
        return last < total
                ? page + "[Lines %d to %d of %d. Go on with offset %d.]".formatted(first, last, total, last + 1)
                : page.toString();
    }

    private static Stream<String> lines(WorkspaceFile file, byte[] bytes, SeenFiles seen) {
        if (TextFile.normalize(bytes).map(text -> text.length == 0).orElse(true)) {
            // There are no lines to show, so being told that it is binary or empty is seeing all of it.
            seen.note(file, bytes);
        }
        return file.decode(bytes).text().lines();
    }

    private static List<String> entries(Path folder) throws IOException {
        try (Stream<Path> children = Files.list(folder)) {
            return children.map(child -> FileNames.relative(folder, child)
                            + (Files.isDirectory(child, LinkOption.NOFOLLOW_LINKS) ? "/" : ""))
                    .sorted()
                    .toList();
        }
    }
}
