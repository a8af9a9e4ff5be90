package dev.tandem.core.run.internal.tools;

import dev.tandem.core.internal.workspace.Encoding;
import dev.tandem.core.internal.workspace.TextFile;
import dev.tandem.core.internal.workspace.Workspace;
import dev.tandem.core.tool.Description;
import dev.tandem.core.tool.Tool;
import dev.tandem.core.tool.Tools;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** {@code write} and {@code edit}. Both keep a file's encoding, line ends, permissions and owner. */
public final class EditTools {
    record Write(String path, String content) {}

    // Models know these names from other coding tools.
    record Edit(
            String path,
            @Description("Exact text, without line numbers") String old_string,
            String new_string,
            Optional<Boolean> replace_all) {}

    /** A shell cannot run a script with CRLF line ends, so they are not worth keeping. */
    private static final Pattern SHELL_SCRIPT = Pattern.compile("#!.*sh\\b");

    private final Workspace workspace;
    private final SeenFiles seen;

    private EditTools(Workspace workspace, SeenFiles seen) {
        this.workspace = workspace;
        this.seen = seen;
    }

    public static List<Tool> create(Workspace workspace, SeenFiles seen) {
        EditTools tools = new EditTools(workspace, seen);
        return List.of(
                Tools.of(
                        "write",
                        "Creates a file, or replaces all of one that you have read.",
                        Write.class,
                        tools::write),
                Tools.of(
                        "edit",
                        "Replaces text in a file. old_string must occur exactly once, unless replace_all is true.",
                        Edit.class,
                        tools::edit));
    }

    private String write(Write write) throws IOException {
        WorkspaceFile file = new WorkspaceFile(workspace, write.path());
        synchronized (file.lock()) {
            boolean existed = file.exists();
            byte[] before = existed ? file.bytes() : new byte[0];
            TextFile old = TextFile.decode(before).orElseGet(() -> new TextFile(Encoding.DEFAULT, ""));
            String content = write.content();
            boolean asGiven = content.contains("\r\n")
                    || file.name().endsWith(".sh")
                    || SHELL_SCRIPT.matcher(content).lookingAt();
            String text = asGiven ? content : LineEnds.convert(content, new LineEnds(old.rawText()).usual());
            byte[] after = new SafeEncoder(file.name(), old).encodeWhole(text);
            if (existed && Arrays.equals(before, after)) {
                seen.note(file, after);
                return file.name() + " already holds this text. Nothing was changed."
                        + (text.equals(content) ? "" : " To change its line ends, use edit with \\r in old_string.");
            }
            seen.checkReplaceable(file, before);
            file.replace(after);
            seen.note(file, after);
            return (existed ? "Replaced " : "Created ") + file.name() + ".";
        }
    }

    private String edit(Edit edit) throws IOException {
        WorkspaceFile file = new WorkspaceFile(workspace, edit.path());
        if (edit.old_string().isEmpty() || edit.old_string().equals(edit.new_string())) {
            throw new IllegalArgumentException("old_string must not be empty, and must differ from new_string");
        }
        synchronized (file.lock()) {
            byte[] before = file.bytes();
            TextFile old = file.decode(before);
            if (!old.encoding().fits(before)) {
                throw new IllegalArgumentException("%s holds bytes that are not valid %s, and an edit would lose them"
                        .formatted(file.name(), old.encoding().charset()));
            }
            TextEdit change = new TextEdit(old.rawText(), edit.old_string(), edit.new_string());
            if (!change.isFound()) {
                throw new IllegalArgumentException(
                        "old_string is not in %s. Read the file, and copy the text with its white space."
                                .formatted(file.name()));
            }
            if (!edit.replace_all().orElse(false) && change.isAmbiguous()) {
                throw new IllegalArgumentException(
                        "old_string occurs more than once in %s. Add the lines around it, or set replace_all."
                                .formatted(file.name()));
            }
            SafeEncoder encoder = new SafeEncoder(file.name(), old);
            TextEdit.Result result = change.apply(encoder::checkBoundary);
            if (result.places() == 0) {
                throw new IllegalArgumentException(
                        "%s already has the line ends of new_string. Nothing was changed.".formatted(file.name()));
            }
            byte[] after = encoder.encodeEdited(result.text());
            file.replace(after);
            seen.noteEdit(file, before, after);
            return "Edited %s in %d %s."
                    .formatted(file.name(), result.places(), result.places() == 1 ? "place" : "places");
        }
    }
}
