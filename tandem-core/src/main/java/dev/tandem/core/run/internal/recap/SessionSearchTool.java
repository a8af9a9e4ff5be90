package dev.tandem.core.run.internal.recap;

import dev.tandem.core.internal.text.Clip;
import dev.tandem.core.message.Message;
import dev.tandem.core.message.Part;
import dev.tandem.core.message.TextPart;
import dev.tandem.core.message.ToolCallPart;
import dev.tandem.core.message.ToolResultPart;
import dev.tandem.core.session.SessionStore;
import dev.tandem.core.session.StoredMessage;
import dev.tandem.core.tool.Tool;
import dev.tandem.core.tool.Tools;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** {@code session_search}: finds words in the messages that the window has cut from the caller's own session. */
public final class SessionSearchTool {
    private static final String NAME = "session_search";
    private static final int MAX_WORDS = 20;
    private static final int MAX_HITS = 8;
    private static final int EXCERPT_CHARS = 800;
    private static final int PAGE = 200;

    private static final Comparator<Hit> BEST_FIRST =
            Comparator.comparingInt(Hit::words).thenComparingLong(Hit::position).reversed();

    record Arguments(String query) {}

    private record Hit(long position, int words, String excerpt) {}

    private final List<Pattern> words;
    private final List<Hit> hits = new ArrayList<>();

    /** The ids of this tool's own calls in the latest answer. Their results only repeat other messages. */
    private final Set<String> searches = new HashSet<>();

    private SessionSearchTool(String query) {
        words = Arrays.stream(query.split("[\\s\"]+"))
                .filter(word -> !word.isEmpty())
                .distinct()
                .map(word -> Pattern.compile(word, Pattern.LITERAL | Pattern.CASE_INSENSITIVE | Pattern.UNICODE_CASE))
                .toList();
        if (words.isEmpty() || words.size() > MAX_WORDS) {
            throw new IllegalArgumentException("The query must have from 1 to %d words".formatted(MAX_WORDS));
        }
    }

    public static Tool create(SessionStore store, String sessionId) {
        return Tools.readOnly(
                NAME,
                "Finds a few words in the messages that were omitted from this conversation.",
                Arguments.class,
                arguments -> new SessionSearchTool(arguments.query()).search(store, sessionId));
    }

    private String search(SessionStore store, String sessionId) throws InterruptedException {
        long end = store.get(sessionId).cut().position();
        for (long from = 0; from < end; from += PAGE) {
            if (Thread.interrupted()) {
                throw new InterruptedException();
            }
            store.read(sessionId, from, (int) Math.min(PAGE, end - from)).forEach(this::look);
            hits.sort(BEST_FIRST);
            hits.subList(Math.min(MAX_HITS, hits.size()), hits.size()).clear();
        }
        if (hits.isEmpty()) {
            return end == 0 ? "No message has been omitted." : "No omitted message has any of these words.";
        }
        return hits.stream().map(Hit::excerpt).collect(Collectors.joining("\n\n"));
    }

    private void look(StoredMessage stored) {
        Message message = stored.message();
        if (!message.toolCalls().isEmpty()) {
            searches.clear();
        }
        for (Part part : message.parts()) {
            if (part instanceof TextPart text) {
                look(stored, message.role().name().toLowerCase(Locale.ROOT), text.text());
            } else if (part instanceof ToolCallPart call && call.name().equals(NAME)) {
                searches.add(call.id());
            } else if (part instanceof ToolCallPart call) {
                look(stored, "call", call.name() + " " + call.argumentsJson());
            } else if (part instanceof ToolResultPart result && !searches.contains(result.callId())) {
                look(stored, "result", result.output());
            }
        }
    }

    /** Quotes the text around the matching word that is rarest in it. */
    private void look(StoredMessage stored, String source, String text) {
        List<Pattern> found =
                words.stream().filter(word -> word.matcher(text).find()).toList();
        Optional<Matcher> rarest = found.stream()
                .min(Comparator.comparingLong(
                        word -> word.matcher(text).results().count()))
                .map(word -> word.matcher(text));
        if (rarest.isPresent() && rarest.get().find()) {
            int start = Math.max(0, rarest.get().start() - EXCERPT_CHARS / 3);
            start += start > 0 && Character.isLowSurrogate(text.charAt(start)) ? 1 : 0;
            String excerpt = (start > 0 ? "…" : "") + Clip.head(text.substring(start), EXCERPT_CHARS);
            hits.add(new Hit(
                    stored.position(),
                    found.size(),
                    "Message %d, %s:\n%s".formatted(stored.position(), source, excerpt)));
        }
    }
}
