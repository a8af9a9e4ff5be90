package dev.tandem.providers.internal.openai;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.util.RawValue;
import dev.tandem.core.message.ImagePart;
import dev.tandem.core.message.Message;
import dev.tandem.core.message.Part;
import dev.tandem.core.message.ReasoningPart;
import dev.tandem.core.message.TextPart;
import dev.tandem.core.message.ToolCallPart;
import dev.tandem.core.model.ModelRequest;
import dev.tandem.core.model.ToolChoice;
import dev.tandem.core.tool.ToolSpec;
import dev.tandem.providers.Settings;
import dev.tandem.providers.internal.http.Endpoint;
import dev.tandem.providers.internal.http.ModelInfo;
import dev.tandem.providers.internal.http.Protocol;
import dev.tandem.providers.internal.http.WireJson;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Requests of the Chat Completions API. */
final class ChatProtocol implements Protocol {
    /** What some servers demand, and the refusal that shows it. */
    private enum Quirk {
        /** Compatible servers may ignore or refuse OpenAI's newer fields, while its newer models refuse the older ones. */
        NEWER_FIELDS("max_tokens.*max_completion_tokens|max_completion_tokens.*max_tokens"),
        /** OpenAI's newer models call tools while reasoning only in the Responses API. */
        RESPONSES_ONLY("(use|only supported in) /?v1/responses"),
        /** DeepSeek wants the field on every message of the assistant, even one that another model wrote. */
        REASONING_ALWAYS("reasoning_content.{0,60}(must be passed back|is missing)|missing.{0,3}reasoning_content"),
        /** Gemini wants a signature on every step's first call, even one that another model made. */
        SIGNATURE_ALWAYS("missing a.{0,3}thought_signature"),
        /** Some servers write a field for reasoning that they refuse to read. */
        REASONING_NEVER("reasoning(_content|_details)?\\W.{0,60}(unsupported|not permitted)");

        private final Pattern refusal;

        Quirk(String refusal) {
            this.refusal = Pattern.compile(refusal, Pattern.CASE_INSENSITIVE);
        }
    }

    /** The signature that Google documents for calls that Gemini did not make. */
    private static final String NO_SIGNATURE = "skip_thought_signature_validator";

    private final Endpoint endpoint;
    private final String model;
    private final Optional<String> effort;
    private final ResponsesProtocol responses;
    private final Set<Quirk> quirks = ConcurrentHashMap.newKeySet();

    ChatProtocol(Endpoint endpoint, Settings settings) {
        this.endpoint = endpoint;
        this.model = settings.model();
        this.effort = OpenAi.effort(settings);
        this.responses = new ResponsesProtocol(endpoint, settings);
        if (String.valueOf(endpoint.base().getHost()).endsWith("api.openai.com")) {
            quirks.add(Quirk.NEWER_FIELDS);
        }
    }

    @Override
    public ModelInfo describe() throws InterruptedException {
        return ModelInfo.fromList(endpoint, "/models", model);
    }

    @Override
    public boolean alternatesRoles() {
        return true;
    }

    @Override
    public boolean learnFrom(String refusal) {
        List<Quirk> shown = Stream.of(Quirk.values())
                .filter(quirk -> quirk.refusal.matcher(refusal).find())
                .toList();
        quirks.addAll(shown);
        return !shown.isEmpty() || responses.learnFrom(refusal);
    }

    @Override
    public Exchange encode(ModelRequest request) {
        if (quirks.contains(Quirk.RESPONSES_ONLY)) {
            return responses.encode(request);
        }
        boolean newerFields = quirks.contains(Quirk.NEWER_FIELDS);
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
        int system = messages.size() - 1;
        int stableEnd = -1;
        for (int i = 0; i < request.messages().size(); i++) {
            Message message = request.messages().get(i);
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
            stableEnd = i < request.stableMessages() ? messages.size() - 1 : stableEnd;
        }
        // Through a gateway such as OpenRouter, Claude caches a prompt only where it is told to.
        if (model.matches("~?anthropic/.*")) {
            IntStream.of(system, stableEnd, messages.size() - 1).forEach(index -> cacheUpTo(messages.path(index)));
        }
        return new Exchange("/chat/completions", body, listener -> new ChatAnswer(listener, model));
    }

    private static void cacheUpTo(JsonNode message) {
        JsonNode content = message.path("content");
        if (content.isTextual()) {
            ((ObjectNode) message)
                    .putArray("content")
                    .addObject()
                    .put("type", "text")
                    .set("text", content);
            content = message.path("content");
        }
        if (content.path(content.size() - 1) instanceof ObjectNode last) {
            last.putObject("cache_control").put("type", "ephemeral");
        }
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

    private void writeAssistant(Message message, ObjectNode wire) {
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
        for (Part part : message.parts()) {
            if (part instanceof ReasoningPart thought && !quirks.contains(Quirk.REASONING_NEVER)) {
                ChatReasoning.write(thought, model, wire);
            }
        }
        if (quirks.contains(Quirk.REASONING_ALWAYS) && !wire.has("reasoning_content")) {
            wire.put("reasoning_content", "");
        }
        if (quirks.contains(Quirk.SIGNATURE_ALWAYS)
                && wire.path("tool_calls").path(0) instanceof ObjectNode first
                && !first.has("extra_content")) {
            first.putObject("extra_content").putObject("google").put("thought_signature", NO_SIGNATURE);
        }
    }
}
