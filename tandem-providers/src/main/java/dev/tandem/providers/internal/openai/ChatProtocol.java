package dev.tandem.providers.internal.openai;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.util.RawValue;
import dev.tandem.core.message.ImagePart;
import dev.tandem.core.message.Message;
import dev.tandem.core.message.Part;
import dev.tandem.core.message.TextPart;
import dev.tandem.core.message.ToolCallPart;
import dev.tandem.core.model.ModelRequest;
import dev.tandem.core.model.ToolChoice;
import dev.tandem.core.tool.ToolSpec;
import dev.tandem.providers.Settings;
import dev.tandem.providers.internal.http.Endpoint;
import dev.tandem.providers.internal.http.Protocol;
import dev.tandem.providers.internal.http.WireJson;
import java.util.Optional;
import java.util.OptionalInt;

/** Requests of the Chat Completions API. */
final class ChatProtocol implements Protocol {
    private final Endpoint endpoint;
    private final String model;
    private final Optional<String> effort;

    /** Compatible servers may ignore or refuse OpenAI's newer fields, while its newer models refuse the older ones. */
    private volatile boolean newerFields;

    ChatProtocol(Endpoint endpoint, Settings settings) {
        this.endpoint = endpoint;
        this.model = settings.model();
        this.effort = OpenAi.effort(settings);
        this.newerFields = String.valueOf(endpoint.base().getHost()).endsWith("api.openai.com");
    }

    @Override
    public String path() {
        return "/chat/completions";
    }

    @Override
    public OptionalInt contextWindow() throws InterruptedException {
        return OpenAi.contextWindow(endpoint, model);
    }

    @Override
    public boolean learnFrom(String refusal) {
        boolean wanted = refusal.contains("max_tokens") && refusal.contains("max_completion_tokens");
        if (wanted) {
            newerFields = true;
        }
        return wanted;
    }

    @Override
    public Exchange encode(ModelRequest request) {
        ObjectNode body = WireJson.object().put("model", model).put("stream", true);
        body.putObject("stream_options").put("include_usage", true);
        request.maxOutputTokens()
                .ifPresent(tokens -> body.put(newerFields ? "max_completion_tokens" : "max_tokens", tokens));
        request.temperature().ifPresent(value -> body.put("temperature", value));
        request.cacheKey().filter(unused -> newerFields).ifPresent(key -> body.put("prompt_cache_key", key));
        effort.ifPresent(level -> body.put("reasoning_effort", level));
        if (request.toolChoice() == ToolChoice.REQUIRED) {
            body.put("tool_choice", "required");
        }
        for (ToolSpec tool : request.tools()) {
            body.withArrayProperty("tools")
                    .addObject()
                    .put("type", "function")
                    .putObject("function")
                    .put("name", tool.name())
                    .put("description", tool.description())
                    .putRawValue("parameters", new RawValue(tool.inputSchema()));
        }
        ArrayNode messages = body.putArray("messages");
        if (!request.system().isBlank()) {
            messages.addObject().put("role", "system").put("content", request.system());
        }
        for (Message message : request.messages()) {
            switch (message.role()) {
                case USER -> writeUser(message, messages.addObject().put("role", "user"));
                case ASSISTANT -> writeAssistant(message, messages.addObject().put("role", "assistant"));
                case TOOL ->
                    message.toolResults()
                            .forEach(result -> messages.addObject()
                                    .put("role", "tool")
                                    .put("tool_call_id", result.callId())
                                    .put("content", OpenAi.output(result)));
            }
        }
        return new Exchange(body, ChatAnswer::new);
    }

    private static void writeUser(Message message, ObjectNode wire) {
        if (message.parts().stream().noneMatch(ImagePart.class::isInstance)) {
            wire.put("content", message.text());
            return;
        }
        ArrayNode content = wire.putArray("content");
        for (Part part : message.parts()) {
            if (part instanceof ImagePart image) {
                content.addObject()
                        .put("type", "image_url")
                        .putObject("image_url")
                        .put("url", OpenAi.dataUrl(image));
            } else if (part instanceof TextPart text) {
                content.addObject().put("type", "text").put("text", text.text());
            }
        }
    }

    private static void writeAssistant(Message message, ObjectNode wire) {
        String text = message.text();
        wire.put("content", text.isEmpty() ? null : text);
        for (ToolCallPart call : message.toolCalls()) {
            wire.withArrayProperty("tool_calls")
                    .addObject()
                    .put("id", call.id())
                    .put("type", "function")
                    .putObject("function")
                    .put("name", call.name())
                    .put("arguments", call.argumentsJson());
        }
    }
}
