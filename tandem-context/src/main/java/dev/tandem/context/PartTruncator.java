package dev.tandem.context;

import com.github.benmanes.caffeine.cache.Cache;
import dev.tandem.core.message.Part;
import dev.tandem.core.message.TextPart;
import dev.tandem.core.message.ToolCallPart;
import dev.tandem.core.message.ToolResultPart;
import java.util.Arrays;
import java.util.function.Function;

/** Shortens parts to a number of tokens, leaving a note of what is missing. */
final class PartTruncator {
    /** No real text has longer tokens on average, so there is no need to count more than this to fill a limit. */
    static final int MAX_CHARS_PER_TOKEN = 32;

    private final TokenWeigher weigher;
    private final Cache<Part, Shortened> latest = TokenWeigher.byIdentity();

    private record Shortened(int limit, WeighedPart piece) {}

    PartTruncator(TokenWeigher weigher) {
        this.weigher = weigher;
    }

    /** The highest limit for each at which all fit the total. Those below the limit leave their share to the rest. */
    static int fairLimit(int[] weights, long total) {
        int[] sorted = weights.clone();
        Arrays.sort(sorted);
        long left = total;
        for (int i = 0; i < sorted.length; i++) {
            long share = left / (sorted.length - i);
            if (sorted[i] > share) {
                return (int) Math.max(0, share);
            }
            left -= sorted[i];
        }
        return Integer.MAX_VALUE;
    }

    static boolean canShorten(Part part) {
        return part instanceof ToolResultPart || part instanceof TextPart || part instanceof ToolCallPart;
    }

    /** A new part within the limit, or the bare note if not even that fits. */
    WeighedPart shorten(Part part, int limit) {
        Shortened known = latest.getIfPresent(part);
        if (known == null || known.limit() != limit) {
            known = new Shortened(limit, cut(part, limit));
            latest.put(part, known);
        }
        return known.piece();
    }

    private WeighedPart cut(Part part, int limit) {
        if (part instanceof ToolResultPart result) {
            return cut(result.output(), limit, result::withOutput);
        }
        if (part instanceof ToolCallPart call) {
            // Arguments must stay a JSON object, so they are replaced whole.
            String note = "{\"note\":\"" + Texts.note(call.argumentsJson().length()) + "\"}";
            return weigher.weigh(ToolCallPart.of(call.id(), call.name(), note));
        }
        return cut(((TextPart) part).text(), limit, TextPart::of);
    }

    private WeighedPart cut(String text, int limit, Function<String, Part> wrap) {
        int keep = (int) Math.max(0, Math.min(text.length() - 1L, (long) limit * MAX_CHARS_PER_TOKEN));
        while (true) {
            WeighedPart piece = weigher.weigh(wrap.apply(Texts.shortened(text, keep)));
            if (piece.tokens() <= limit || keep == 0) {
                return piece;
            }
            // Aim a little low, so that few tries are needed.
            keep = (int) (keep * 0.97 * limit / piece.tokens());
        }
    }
}
