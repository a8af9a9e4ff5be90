package dev.tandem.core.internal.tools;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tandem.core.internal.workspace.TextFile;
import dev.tandem.core.internal.workspace.Workspace;
import dev.tandem.core.tool.Description;
import dev.tandem.core.tool.Tool;
import dev.tandem.core.tool.Tools;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/** {@code write} and {@code edit}. Both keep a file's encoding, line ends and permissions. */
public final class EditTools {
    record Write(String path, String content) {}

    // Models know these names from other coding tools.
    record Edit(
            String path,
            @Description("Exact text, without line numbers") String old_string,
            String new_string,
            Optional<Boolean> replace_all) {}

    private final Workspace workspace;

    /** Agents of one team may edit one file at once, and neither edit may be lost. */
    private final Object lock = new Object();

    private EditTools(Workspace workspace) {
        this.workspace = workspace;
    }

    public static List<Tool> create(Workspace workspace) {
        EditTools tools = new EditTools(workspace);
        return List.of(
                Tools.of("write", "Creates a file, or replaces all of it.", Write.class, tools::write),
                Tools.of(
                        "edit",
                        "Replaces text in a file. old_string must occur exactly once, unless replace_all is true.",
                        Edit.class,
                        tools::edit));
    }

    private String write(Write write) throws IOException {
        WorkspaceFile file = new WorkspaceFile(workspace, write.path());
        synchronized (lock) {
            boolean existed = file.exists();
            Optional<TextFile> old = existed ? TextFile.decode(file.bytes()) : Optional.empty();
            file.replace(old.map(text ->
                            file.encode(text, withLineEnd(write.content(), lineEndNear(text.rawText(), 0))))
                    .orElseGet(() -> write.content().getBytes(UTF_8)));
            return (existed ? "Replaced " : "Created ") + file.name() + ".";
        }
    }

    private String edit(Edit edit) throws IOException {
        WorkspaceFile file = new WorkspaceFile(workspace, edit.path());
        String wanted = withLineEnd(edit.old_string(), "\n");
        if (wanted.isEmpty() || edit.old_string().equals(edit.new_string())) {
            throw new IllegalArgumentException("old_string must not be empty, and must differ from new_string");
        }
        synchronized (lock) {
            byte[] bytes = file.bytes();
            TextFile text = file.decode(bytes);
            if (!Arrays.equals(bytes, file.encode(text, text.rawText()))) {
                throw new IllegalArgumentException("%s holds bytes that are not valid %s, and an edit would lose them"
                        .formatted(file.name(), text.charset()));
            }
            List<Integer> starts = occurrences(text.text(), wanted);
            if (starts.isEmpty()) {
                throw new IllegalArgumentException(
                        "old_string is not in %s. Read the file, and copy the text with its white space."
                                .formatted(file.name()));
            }
            int first = starts.get(0);
            if (!edit.replace_all().orElse(false) && text.text().indexOf(wanted, first + 1) >= 0) {
                throw new IllegalArgumentException(
                        "old_string occurs more than once in %s. Add the lines around it, or set replace_all."
                                .formatted(file.name()));
            }
            if (bytes.length + (long) starts.size() * (edit.new_string().length() - wanted.length())
                    > WorkspaceFile.MAX_BYTES) {
                throw new IllegalArgumentException("The edit would make %s larger than %d MB"
                        .formatted(file.name(), WorkspaceFile.MAX_BYTES >> 20));
            }
            file.replace(file.encode(text, replace(text.rawText(), starts, wanted.length(), edit.new_string())));
            return "Edited %s in %d %s.".formatted(file.name(), starts.size(), starts.size() == 1 ? "place" : "places");
        }
    }

    private static List<Integer> occurrences(String text, String wanted) {
        List<Integer> starts = new ArrayList<>();
        for (int at = text.indexOf(wanted); at >= 0; at = text.indexOf(wanted, at + wanted.length())) {
            starts.add(at);
        }
        return starts;
    }

    /** {@code starts} and {@code length} count a CRLF as one character. All around the matches stays as it was. */
    private static String replace(String raw, List<Integer> starts, int length, String replacement) {
        boolean multiline = replacement.indexOf('\n') >= 0;
        StringBuilder result = new StringBuilder();
        int rawAt = 0;
        int textAt = 0;
        for (int start : starts) {
            int rawStart = advance(raw, rawAt, start - textAt);
            result.append(raw, rawAt, rawStart)
                    .append(multiline ? withLineEnd(replacement, lineEndNear(raw, rawStart)) : replacement);
            rawAt = advance(raw, rawStart, length);
            textAt = start + length;
        }
        return result.append(raw, rawAt, raw.length()).toString();
    }

    private static int advance(String raw, int from, int characters) {
        int at = from;
        for (int i = 0; i < characters; i++) {
            at += raw.startsWith("\r\n", at) ? 2 : 1;
        }
        return at;
    }

    /** The end of the line at this offset; on a last line without one, that of the first line. */
    private static String lineEndNear(String raw, int offset) {
        for (int i = offset; i < raw.length(); i++) {
            if (raw.charAt(i) == '\n' || raw.charAt(i) == '\r') {
                return raw.startsWith("\r\n", i) ? "\r\n" : raw.substring(i, i + 1);
            }
        }
        return offset > 0 ? lineEndNear(raw, 0) : "\n";
    }

    private static String withLineEnd(String text, String lineEnd) {
        return text.replace("\r\n", "\n").replace("\n", lineEnd);
    }
}
