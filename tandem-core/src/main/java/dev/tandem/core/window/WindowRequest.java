package dev.tandem.core.window;

import dev.tandem.core.memory.Memory;
import dev.tandem.core.message.Message;
import dev.tandem.core.tool.ToolSpec;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.RandomAccess;
import java.util.function.Function;

/** Everything from which a {@link Window} builds a payload. */
public final class WindowRequest {
    private static final int DEFAULT_ANSWER_TOKENS = 8192;

    private final int windowTokens;
    private final int answerTokens;
    private final String system;
    private final List<ToolSpec> tools;
    private final List<Message> history;
    private final long firstPosition;
    private final List<Memory> memories;
    private final Function<Cut, List<String>> recaps;
    private final Cut cut;
    private final Optional<String> model;

    private WindowRequest(Builder builder) {
        windowTokens = builder.windowTokens;
        answerTokens = builder.answerTokens;
        system = builder.system;
        tools = builder.tools;
        history = builder.history;
        firstPosition = builder.firstPosition;
        memories = builder.memories;
        recaps = builder.recaps;
        cut = builder.cut;
        model = builder.model;
    }

    /** Starts a request for a model whose input and answer may hold this many tokens together. */
    public static Builder builder(int windowTokens) {
        return new Builder(windowTokens);
    }

    public int windowTokens() {
        return windowTokens;
    }

    public int answerTokens() {
        return answerTokens;
    }

    public String system() {
        return system;
    }

    public List<ToolSpec> tools() {
        return tools;
    }

    /** The conversation from {@link #firstPosition} on. Its last message from the user is the live request. */
    public List<Message> history() {
        return history;
    }

    public long firstPosition() {
        return firstPosition;
    }

    public List<Memory> memories() {
        return memories;
    }

    /** Accounts of what a cut leaves out, the fullest first. A window sends the first that it has room for. */
    public List<String> recaps(Cut at) {
        return recaps.apply(at);
    }

    public Cut cut() {
        return cut;
    }

    /** The name of the model that the payload is for, if it is known. */
    public Optional<String> model() {
        return model;
    }

    /** Builds a {@link WindowRequest}. */
    public static final class Builder {
        private final int windowTokens;
        private int answerTokens;
        private String system = "";
        private List<ToolSpec> tools = List.of();
        private List<Message> history = List.of();
        private long firstPosition;
        private List<Memory> memories = List.of();
        private Function<Cut, List<String>> recaps = at -> List.of();
        private Cut cut = Cut.NONE;
        private Optional<String> model = Optional.empty();

        private Builder(int windowTokens) {
            if (windowTokens < 1) {
                throw new IllegalArgumentException("windowTokens must be positive, not " + windowTokens);
            }
            this.windowTokens = windowTokens;
            this.answerTokens = Math.min(DEFAULT_ANSWER_TOKENS, windowTokens / 4);
        }

        /** The room kept for the answer. By default 8,192 tokens, or a quarter of the window if that is less. */
        public Builder answerTokens(int tokens) {
            if (tokens < 0) {
                throw new IllegalArgumentException("answerTokens cannot be negative: " + tokens);
            }
            answerTokens = tokens;
            return this;
        }

        public Builder system(String prompt) {
            system = Objects.requireNonNull(prompt, "prompt");
            return this;
        }

        public Builder tools(List<ToolSpec> tools) {
            this.tools = List.copyOf(tools);
            return this;
        }

        /** The whole conversation. The list is not copied, so leave it alone until the payload is built. */
        public Builder history(List<Message> messages) {
            return history(messages, 0);
        }

        /** The conversation from a position on. Nothing before {@link Cut#request} is needed. */
        public Builder history(List<Message> messages, long firstPosition) {
            if (firstPosition < 0) {
                throw new IllegalArgumentException("firstPosition cannot be negative: " + firstPosition);
            }
            // A copy would make each turn cost as much as the conversation is long.
            history = messages instanceof RandomAccess ? Collections.unmodifiableList(messages) : List.copyOf(messages);
            this.firstPosition = firstPosition;
            return this;
        }

        /** Memories to offer, best first. */
        public Builder memories(List<Memory> memories) {
            this.memories = List.copyOf(memories);
            return this;
        }

        /** Gives {@link WindowRequest#recaps}. It must give equal texts for equal cuts. By default there are none. */
        public Builder recaps(Function<Cut, List<String>> byCut) {
            recaps = Objects.requireNonNull(byCut, "recaps");
            return this;
        }

        /** The cut of the previous payload. */
        public Builder cut(Cut cut) {
            this.cut = Objects.requireNonNull(cut, "cut");
            return this;
        }

        /** The model's name, by which a window may choose its tokenizer. */
        public Builder model(String name) {
            model = Optional.of(name);
            return this;
        }

        public WindowRequest build() {
            return new WindowRequest(this);
        }
    }
}
