package dev.tandem.repograph.internal.history;

import dev.tandem.repograph.internal.text.Terms;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** What is kept of a commit: its message as terms, never as text, and the files that it touched. */
@SuppressWarnings("ArrayRecordComponent")
record Commit(String id, int[] terms, List<String> paths) {
    /** A sweeping change says nothing about any one of its files. */
    private static final int MAX_FILES = 40;

    private static final int MAX_MESSAGE_CHARS = 1000;

    /** Trailers such as {@code Signed-off-by:}, and links. */
    private static final Pattern NOISE = Pattern.compile("(?<=\\n) *+(\\w++(-\\w++)++:|[A-Z_]++=).*+|https?://\\S++");

    static Commit of(String id, String message, List<String> paths) {
        if (paths.size() > MAX_FILES) {
            return new Commit(id, new int[0], List.of());
        }
        String start = message.substring(0, Math.min(message.length(), MAX_MESSAGE_CHARS));
        IntStream words = Arrays.stream(Terms.of(NOISE.matcher(start).replaceAll("")));
        IntStream citations = IntStream.concat(Citations.in(start), IntStream.of(Citations.ofCommit(id)));
        return new Commit(id, IntStream.concat(words, citations).distinct().toArray(), List.copyOf(paths));
    }
}
