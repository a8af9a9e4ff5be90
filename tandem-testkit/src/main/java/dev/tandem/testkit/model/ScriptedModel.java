package dev.tandem.testkit.model;

import dev.tandem.core.message.Message;
import dev.tandem.core.message.Part;
import dev.tandem.core.message.ReasoningPart;
import dev.tandem.core.message.Role;
import dev.tandem.core.message.TextPart;
import dev.tandem.core.message.ToolCallPart;
import dev.tandem.core.model.Model;
import dev.tandem.core.model.ModelException;
import dev.tandem.core.model.ModelException.Kind;
import dev.tandem.core.model.ModelListener;
import dev.tandem.core.model.ModelRequest;
import dev.tandem.core.model.ModelResponse;
import dev.tandem.core.model.Usage;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CountDownLatch;

/** A model that follows a {@link Script} in this process. It checks nothing and never retries. */
public final class ScriptedModel implements Model {
    private final Script script;
    private final Queue<SeenRequest> requests = new ConcurrentLinkedQueue<>();

    private ScriptedModel(Script script) {
        this.script = script;
    }

    public static ScriptedModel of(Script script) {
        return new ScriptedModel(script);
    }

    /** Gives the replies in order. */
    public static ScriptedModel of(Reply... replies) {
        return of(Script.of(replies));
    }

    /** Every request so far, oldest first. */
    public List<SeenRequest> requests() {
        return List.copyOf(requests);
    }

    @Override
    public ModelResponse call(ModelRequest request, ModelListener listener) throws InterruptedException {
        SeenRequest seen = new SeenRequest(request, "", Map.of(), "");
        requests.add(seen);
        Reply reply = script.reply(seen);
        if (reply.usage != null) {
            listener.onUsage(reply.usage);
        }
        List<Part> parts = new ArrayList<>();
        for (Part part : reply.parts) {
            if (part instanceof TextPart text) {
                Frames.pieces(text.text()).forEach(listener::onText);
            } else if (part instanceof ReasoningPart reasoning) {
                Frames.pieces(reasoning.text()).forEach(listener::onReasoning);
            }
            parts.add(
                    part instanceof ToolCallPart call
                            ? ToolCallPart.of(Json.freshId("call_"), call.name(), call.argumentsJson())
                            : part);
        }
        switch (reply.outcome) {
            case ANSWER -> {}
            case PAUSE -> reply.resume.await();
            case SILENCE -> new CountDownLatch(1).await();
            case OVERFLOW -> throw new ModelException(Kind.OVERFLOW, "The request is too large for the model");
            case HTTP_ERROR -> throw new ModelException(kindOf(reply.status), reply.detail);
            case DISCONNECT -> throw new ModelException(Kind.UNAVAILABLE, "The stream ended before the answer did");
            case STREAM_ERROR -> throw new ModelException(Kind.UNAVAILABLE, reply.detail);
            case RAW -> throw new IllegalStateException("A raw stream needs a ModelServer");
        }
        return ModelResponse.of(Message.of(Role.ASSISTANT, parts))
                .withFinishReason(reply.finish)
                .withUsage(Objects.requireNonNullElse(reply.usage, Usage.NONE));
    }

    private static Kind kindOf(int status) {
        if (status == 401 || status == 403) {
            return Kind.AUTHENTICATION;
        }
        return status == 429 || status >= 500 ? Kind.UNAVAILABLE : Kind.REJECTED;
    }
}
