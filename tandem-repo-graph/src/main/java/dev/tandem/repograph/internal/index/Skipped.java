package dev.tandem.repograph.internal.index;

import dev.tandem.repograph.SkippedFile;
import dev.tandem.repograph.internal.scan.ManifestItem;
import java.util.ArrayList;
import java.util.List;

/** A file that was not read, or not parsed. */
record Skipped(String path, Cause cause, String reason) implements SkippedFile {
    static List<SkippedFile> in(Snapshot snapshot) {
        List<SkippedFile> skipped = new ArrayList<>();
        int file = 0;
        for (ManifestItem item : snapshot.items()) {
            Cause cause = item.skipped();
            String refusal = cause == null ? snapshot.document(file++).refusal() : "";
            if (cause != null || !refusal.isEmpty()) {
                Cause shown = cause == null ? Cause.NOT_PARSED : cause;
                skipped.add(new Skipped(item.path(), shown, reason(shown, item) + refusal));
            }
        }
        return List.copyOf(skipped);
    }

    private static String reason(Cause cause, ManifestItem item) {
        return switch (cause) {
            case BINARY -> "binary";
            case TOO_LARGE -> "too large: " + item.entry().size() + " bytes";
            case LINK -> "a symbolic link";
            case SPECIAL -> "a special file: a pipe, socket or device";
            case UNREADABLE -> "unreadable";
            case OTHER_REPOSITORY -> "another repository or worktree";
            case SECRET -> "may hold secrets";
            case NOT_PARSED -> "not parsed: ";
        };
    }
}
