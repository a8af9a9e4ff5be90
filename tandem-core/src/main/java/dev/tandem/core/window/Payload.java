package dev.tandem.core.window;

import dev.tandem.core.model.ModelRequest;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a {@link Window} chose to send, with an account of its tokens and of what was left out. Immutable. */
public final class Payload {
    private final ModelRequest request;
    private final TokenAccount tokens;
    private final Cut cut;
    private final int shortenedResults;
    private final int omittedMemories;

    private Payload(ModelRequest request, TokenAccount tokens, Cut cut, int shortenedResults, int omittedMemories) {
        this.request = request;
        this.tokens = tokens;
        this.cut = cut;
        this.shortenedResults = shortenedResults;
        this.omittedMemories = omittedMemories;
    }

    public static Payload of(ModelRequest request, TokenAccount tokens, Cut cut) {
        return new Payload(request, tokens, cut, 0, 0);
    }

    public Payload withShortenedResults(int count) {
        return new Payload(request, tokens, cut, count, omittedMemories);
    }

    public Payload withOmittedMemories(int count) {
        return new Payload(request, tokens, cut, shortenedResults, count);
    }

    /** The system prompt, tools and messages, ready for a model. Its output limit is the room kept for the answer. */
    public ModelRequest request() {
        return request;
    }

    public TokenAccount tokens() {
        return tokens;
    }

    /** The cut to pass with the next request. */
    public Cut cut() {
        return cut;
    }

    /** How many messages of the conversation the cut leaves out. */
    public long omittedMessages() {
        return cut.request() < cut.position() ? cut.position() - 1 : cut.position();
    }

    /** How many tool results are sent in a shortened form. */
    public int shortenedResults() {
        return shortenedResults;
    }

    /** How many of the memories on offer did not fit. */
    public int omittedMemories() {
        return omittedMemories;
    }

    private List<Object> contents() {
        return List.of(
                request.system(),
                request.tools(),
                request.messages(),
                request.maxOutputTokens(),
                request.stableMessages(),
                tokens,
                cut,
                shortenedResults,
                omittedMemories);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Payload that && contents().equals(that.contents());
    }

    @Override
    public int hashCode() {
        return contents().hashCode();
    }

    @Override
    public String toString() {
        return "%s messages (%s omitted), %s".formatted(request.messages().size(), omittedMessages(), tokens);
    }
}
