package dev.tandem.core.change.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tandem.core.change.internal.LineDiff.Block;
import dev.tandem.core.internal.workspace.SecretFiles;
import dev.tandem.core.internal.workspace.TextFile;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Writes changes as a patch that {@code git apply} takes. The notes go first, where it passes over them. */
final class UnifiedDiff {
    private static final int CONTEXT_LINES = 3;
    private static final Pattern AFTER_LINE_FEED = Pattern.compile("(?<=\n)");
    private static final Pattern NEEDS_ESCAPE = Pattern.compile("[\\p{Cntrl}\"\\\\]");

    private final StringBuilder notes = new StringBuilder();
    private final StringBuilder patch = new StringBuilder();

    private UnifiedDiff() {}

    static String of(List<Change> changes) {
        // A secret file that was moved has the same content under its other name.
        Set<String> secrets = changes.stream()
                .filter(change -> SecretFiles.isSecret(change.path()))
                .flatMap(change -> Stream.of(change.before(), change.after()))
                .filter(state -> state.size() > 0)
                .map(FileState::id)
                .collect(Collectors.toSet());
        UnifiedDiff diff = new UnifiedDiff();
        for (Change change : changes) {
            if (SecretFiles.isSecret(change.path())
                    || secrets.contains(change.before().id())
                    || secrets.contains(change.after().id())) {
                diff.note(change, "it may hold secrets");
            } else {
                diff.add(change);
            }
        }
        return diff.notes.append(diff.patch).toString();
    }

    private void note(Change change, String why) {
        String verb = !change.before().exists() ? "created" : change.after().exists() ? "modified" : "deleted";
        notes.append("# %s was %s, and is not shown: %s\n".formatted(quoted(change.path()), verb, why));
    }

    private void add(Change change) {
        FileState before = change.before();
        FileState after = change.after();
        Optional<String> oldText = before.content().flatMap(UnifiedDiff::text);
        Optional<String> newText = after.content().flatMap(UnifiedDiff::text);
        if (before.content().isEmpty() || after.content().isEmpty()) {
            note(change, "no copy of it was kept");
        } else if (oldText.isEmpty() || newText.isEmpty()) {
            note(change, "it is binary");
        } else if (before.exists() && after.exists() && before.kind() != after.kind()) {
            file(change.path(), before, FileState.ABSENT, oldText.get(), "");
            file(change.path(), FileState.ABSENT, after, "", newText.get());
        } else if (before.kind() == after.kind()
                && oldText.equals(newText)
                && before.gitMode().equals(after.gitMode())) {
            note(change, "only its encoding or permissions differ");
        } else {
            file(change.path(), before, after, oldText.get(), newText.get());
        }
    }

    /** A UTF-8 file keeps its byte-order mark, or the patch would not apply. */
    private static Optional<String> text(byte[] bytes) {
        return TextFile.decode(bytes)
                .map(file -> file.encoding().charset().equals(UTF_8) ? new String(bytes, UTF_8) : file.rawText());
    }

    private void file(String path, FileState before, FileState after, String oldText, String newText) {
        String oldName = quoted("a/" + path);
        String newName = quoted("b/" + path);
        patch.append("diff --git %s %s\n".formatted(oldName, newName));
        if (!before.exists()) {
            patch.append("new file mode %s\n".formatted(after.gitMode()));
        } else if (!after.exists()) {
            patch.append("deleted file mode %s\n".formatted(before.gitMode()));
        } else if (!before.gitMode().equals(after.gitMode())) {
            patch.append("old mode %s\nnew mode %s\n".formatted(before.gitMode(), after.gitMode()));
        }
        if (!oldText.equals(newText)) {
            String end = path.contains(" ") ? "\t" : "";
            patch.append("--- %s\n+++ %s\n"
                    .formatted(
                            before.exists() ? oldName + end : "/dev/null",
                            after.exists() ? newName + end : "/dev/null"));
            hunks(lines(oldText), lines(newText));
        }
    }

    private static List<String> lines(String text) {
        return text.isEmpty() ? List.of() : AFTER_LINE_FEED.splitAsStream(text).toList();
    }

    private void hunks(List<String> before, List<String> after) {
        List<Block> blocks = LineDiff.between(before, after);
        int first = 0;
        for (int next = 1; next <= blocks.size(); next++) {
            if (next == blocks.size()
                    || blocks.get(next).oldStart() - blocks.get(next - 1).oldEnd() > 2 * CONTEXT_LINES) {
                hunk(before, after, blocks.subList(first, next));
                first = next;
            }
        }
    }

    private void hunk(List<String> before, List<String> after, List<Block> blocks) {
        Block first = blocks.get(0);
        Block last = blocks.get(blocks.size() - 1);
        int above = Math.min(CONTEXT_LINES, first.oldStart());
        int below = Math.min(CONTEXT_LINES, before.size() - last.oldEnd());
        int at = first.oldStart() - above;
        patch.append("@@ -%s +%s @@\n"
                .formatted(range(at, last.oldEnd() + below), range(first.newStart() - above, last.newEnd() + below)));
        for (Block block : blocks) {
            append(' ', before.subList(at, block.oldStart()));
            append('-', before.subList(block.oldStart(), block.oldEnd()));
            append('+', after.subList(block.newStart(), block.newEnd()));
            at = block.oldEnd();
        }
        append(' ', before.subList(at, at + below));
    }

    private static String range(int start, int end) {
        return end == start + 1 ? String.valueOf(end) : (end == start ? start : start + 1) + "," + (end - start);
    }

    private void append(char sign, List<String> lines) {
        for (String line : lines) {
            patch.append(sign).append(line).append(line.endsWith("\n") ? "" : "\n\\ No newline at end of file\n");
        }
    }

    /** Git's C-style quoting, so that no name can pass for a line of the patch. */
    private static String quoted(String name) {
        String escaped = NEEDS_ESCAPE
                .matcher(name)
                .replaceAll(match -> Matcher.quoteReplacement(
                        "\\%03o".formatted((int) match.group().charAt(0))));
        return escaped.equals(name) ? name : '"' + escaped + '"';
    }
}
