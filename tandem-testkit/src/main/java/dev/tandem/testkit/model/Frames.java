package dev.tandem.testkit.model;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** One answer as server-sent events, with the place where a scripted fault happens. */
final class Frames {
    private static final int MIN_PIECE_CHARS = 12;
    private static final int MAX_PIECES = 32;

    private final List<String> frames = new ArrayList<>();
    private int faultAt;

    static String named(ObjectNode event) {
        return "event: " + Json.text(event, "type") + "\n" + unnamed(event);
    }

    static String unnamed(Object data) {
        return "data: " + data + "\n\n";
    }

    /** Splits text as a model would stream it, between code points. */
    static List<String> pieces(String text) {
        int size = Math.max(MIN_PIECE_CHARS, text.length() / MAX_PIECES);
        List<String> pieces = new ArrayList<>();
        for (int start = 0; start < text.length(); ) {
            int end = Math.min(text.length(), start + size);
            if (end < text.length() && Character.isLowSurrogate(text.charAt(end))) {
                end++;
            }
            pieces.add(text.substring(start, end));
            start = end;
        }
        return pieces;
    }

    void add(String frame) {
        frames.add(frame);
    }

    void streamText(String text, Consumer<String> addDelta) {
        pieces(text).forEach(addDelta);
        faultAt = frames.size();
    }

    void streamArguments(String arguments, Consumer<String> addDelta) {
        int half = arguments.offsetByCodePoints(0, arguments.codePointCount(0, arguments.length()) / 2);
        streamText(arguments.substring(0, half), addDelta);
        pieces(arguments.substring(half)).forEach(addDelta);
    }

    List<String> beforeFault() {
        return frames.subList(0, faultAt);
    }

    List<String> afterFault() {
        return frames.subList(faultAt, frames.size());
    }
}
