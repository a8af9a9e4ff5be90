package dev.tandem.providers.langchain4j;

import dev.langchain4j.model.chat.response.ChatResponse;
import dev.langchain4j.model.chat.response.PartialResponse;
import dev.langchain4j.model.chat.response.PartialResponseContext;
import dev.langchain4j.model.chat.response.PartialThinking;
import dev.langchain4j.model.chat.response.PartialThinkingContext;
import dev.langchain4j.model.chat.response.PartialToolCall;
import dev.langchain4j.model.chat.response.PartialToolCallContext;
import dev.langchain4j.model.chat.response.StreamingChatResponseHandler;
import dev.langchain4j.model.chat.response.StreamingHandle;
import dev.tandem.core.model.ModelException;
import dev.tandem.core.model.ModelListener;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.LinkedBlockingQueue;

/** Brings a streamed answer from LangChain4j's threads to the caller's. */
final class StreamingHandler implements StreamingChatResponseHandler {
    private final BlockingQueue<Object> arrivals = new LinkedBlockingQueue<>();
    private final CompletableFuture<StreamingHandle> handle = new CompletableFuture<>();

    ChatResponse await(ModelListener listener) throws InterruptedException {
        try {
            while (true) {
                Object next = arrivals.take();
                if (next instanceof String text) {
                    listener.onText(text);
                } else if (next instanceof PartialThinking thinking) {
                    listener.onReasoning(thinking.text());
                } else if (next instanceof ChatResponse response) {
                    // LangChain4j takes the end of a connection for the end of the answer.
                    if (response.finishReason() == null) {
                        throw new ModelException(
                                ModelException.Kind.UNAVAILABLE, "The stream ended before the answer did");
                    }
                    return response;
                } else {
                    throw next instanceof RuntimeException failure
                            ? failure
                            : new IllegalStateException((Throwable) next);
                }
            }
        } catch (InterruptedException e) {
            // The handle comes with the first delta, which may be yet to arrive.
            CompletableFuture<Void> unused = handle.thenAccept(StreamingHandle::cancel);
            throw e;
        }
    }

    @Override
    public void onPartialResponse(String text) {
        arrivals.add(text);
    }

    @Override
    public void onPartialResponse(PartialResponse partial, PartialResponseContext context) {
        handle.complete(context.streamingHandle());
        arrivals.add(partial.text());
    }

    @Override
    public void onPartialThinking(PartialThinking thinking) {
        arrivals.add(thinking);
    }

    @Override
    public void onPartialThinking(PartialThinking thinking, PartialThinkingContext context) {
        handle.complete(context.streamingHandle());
        arrivals.add(thinking);
    }

    @Override
    public void onPartialToolCall(PartialToolCall call, PartialToolCallContext context) {
        handle.complete(context.streamingHandle());
    }

    @Override
    public void onCompleteResponse(ChatResponse response) {
        arrivals.add(response);
    }

    @Override
    public void onError(Throwable failure) {
        arrivals.add(failure);
    }
}
