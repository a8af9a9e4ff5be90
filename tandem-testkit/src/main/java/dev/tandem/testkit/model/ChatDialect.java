package dev.tandem.testkit.model;

import static dev.tandem.testkit.model.Json.array;
import static dev.tandem.testkit.model.Json.object;
import static dev.tandem.testkit.model.Json.text;
import static dev.tandem.testkit.model.Rejection.require;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tandem.core.message.Part;
import dev.tandem.core.message.ReasoningPart;
import dev.tandem.core.message.Role;
import dev.tandem.core.message.TextPart;
import dev.tandem.core.message.ToolCallPart;
import dev.tandem.core.message.ToolResultPart;
import dev.tandem.core.model.Usage;
import java.time.Instant;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** OpenAI's Chat Completions API. Reasoning is streamed as {@code reasoning_content}, as compatible servers do. */
final class ChatDialect extends OpenAiDialect {
    private static final int MAX_CALL_ID_CHARS = 40;
    private static final String SIGNATURE = "/extra_content/google/thought_signature";

    @Override
    public void read(JsonNode body, Prompt prompt) {
        prompt.maxOutputTokens = Math.max(
                body.path("max_tokens").asLong(),
                body.path("max_completion_tokens").asLong());
        require(!body.has("tools") || !body.path("tools").isEmpty(), "An array must not be empty", "tools");
        if (prompt.enforces(VendorRule.NO_TOOLS_WHILE_REASONING) && body.has("tools")) {
            require(
                    text(body, "reasoning_effort").equals("none"),
                    "To use function tools, use /v1/responses or set reasoning_effort to 'none'",
                    "reasoning_effort");
        }
        for (JsonNode tool : body.path("tools")) {
            JsonNode function = tool.path("function");
            prompt.addTool(text(function, "name"), text(function, "description"), function.path("parameters"));
        }
        for (JsonNode message : body.path("messages")) {
            String role = text(message, "role");
            JsonNode content = message.path("content");
            if (!role.equals("tool")) {
                prompt.requireAnswered();
            }
            require(message.hasNonNull("content") || message.has("tool_calls"), "A message needs content", role);
            switch (role) {
                case "system", "developer" -> prompt.addSystem(Json.flatten(content));
                case "user" -> readUser(content, prompt);
                case "assistant" -> readAssistant(message, prompt);
                case "tool" ->
                    prompt.add(Role.TOOL, ToolResultPart.of(text(message, "tool_call_id"), Json.flatten(content)));
                default -> throw new Rejection("Unexpected role: " + role);
            }
            prompt.endMessage();
        }
    }

    private static void readUser(JsonNode content, Prompt prompt) {
        if (content.isTextual()) {
            prompt.add(Role.USER, TextPart.of(content.textValue()));
        }
        for (JsonNode part : content) {
            if (part.has("image_url")) {
                prompt.addImage(text(part.path("image_url"), "url"));
            } else {
                prompt.add(Role.USER, TextPart.of(text(part, "text")));
            }
        }
    }

    private static void readAssistant(JsonNode message, Prompt prompt) {
        JsonNode calls = message.path("tool_calls");
        require(!calls.isArray() || !calls.isEmpty(), "An array must not be empty", "tool_calls");
        require(
                message.has("reasoning_content") || !prompt.enforces(VendorRule.REASONING_RETURNED),
                "The `reasoning_content` in the thinking mode must be passed back to the API",
                "assistant");
        if (prompt.enforces(VendorRule.THOUGHT_SIGNATURES) && !calls.isEmpty()) {
            String signature = calls.path(0).at(SIGNATURE).asText();
            require(!signature.isEmpty(), "Function call is missing a thought_signature", "assistant");
            require(
                    signature.equals(sign(text(calls.path(0), "id")))
                            || signature.equals("skip_thought_signature_validator"),
                    "Corrupted thought signature",
                    signature);
        }
        if (!text(message, "reasoning_content").isEmpty()) {
            prompt.add(Role.ASSISTANT, ReasoningPart.of(text(message, "reasoning_content"), "", ""));
        }
        String text = Json.flatten(message.path("content"));
        if (!text.isEmpty() || calls.isEmpty()) {
            prompt.add(Role.ASSISTANT, TextPart.of(text));
        }
        for (JsonNode call : calls) {
            JsonNode function = call.path("function");
            require(text(call, "id").length() <= MAX_CALL_ID_CHARS, "A call's id is too long", call.path("id"));
            require(function.path("arguments").isTextual(), "A call's arguments must be a string", function);
            prompt.add(
                    Role.ASSISTANT,
                    ToolCallPart.of(text(call, "id"), text(function, "name"), text(function, "arguments")));
        }
    }

    private static String sign(String callId) {
        return "sig/" + callId.hashCode();
    }

    @Override
    public JsonNode answer(JsonNode body, Prompt prompt, Reply reply, Usage usage, Frames frames) {
        ObjectNode head = object("id", Json.freshId("chatcmpl-"), "object", "chat.completion.chunk")
                .put("created", Instant.now().getEpochSecond())
                .put("model", text(body, "model"));
        Consumer<JsonNode> delta = change -> frames.add(Frames.unnamed(choice(head, "delta", change, null)));
        ObjectNode message = object("role", "assistant", "content", null, "refusal", null);
        delta.accept(object("role", "assistant", "content", ""));
        for (Part part : reply.parts) {
            if (part instanceof ToolCallPart call) {
                streamCall(call, message, prompt, frames, delta);
            } else if (part instanceof ReasoningPart thought) {
                frames.streamText(thought.text(), piece -> delta.accept(object("reasoning_content", piece)));
            } else if (part instanceof TextPart text) {
                frames.streamText(text.text(), piece -> delta.accept(object("content", piece)));
                message.put("content", text(message, "content") + text.text());
            }
        }
        String finish = switch (reply.finish) {
            case TRUNCATED -> "length";
            case REFUSED -> "content_filter";
            case COMPLETE -> message.has("tool_calls") ? "tool_calls" : "stop";
        };
        JsonNode counts = object("prompt_tokens", usage.inputTokens(), "completion_tokens", usage.outputTokens())
                .put("total_tokens", usage.inputTokens() + usage.outputTokens())
                .set("prompt_tokens_details", object("cached_tokens", usage.cacheReadTokens()));
        frames.add(Frames.unnamed(choice(head, "delta", object(), finish)));
        if (body.path("stream_options").path("include_usage").asBoolean()) {
            frames.add(Frames.unnamed(head.deepCopy().setAll(object("choices", array(), "usage", counts))));
        }
        frames.add(Frames.unnamed("[DONE]"));
        return choice(head, "message", message, finish)
                .put("object", "chat.completion")
                .set("usage", counts);
    }

    private static void streamCall(
            ToolCallPart call, ObjectNode message, Prompt prompt, Frames frames, Consumer<JsonNode> delta) {
        int index = message.path("tool_calls").size();
        ObjectNode function = object("name", call.name(), "arguments", "");
        ObjectNode whole = object("id", Json.freshId("call_"), "type", "function", "function", function);
        if (index == 0 && prompt.enforces(VendorRule.THOUGHT_SIGNATURES)) {
            whole.set("extra_content", object("google", object("thought_signature", sign(text(whole, "id")))));
        }
        delta.accept(object("tool_calls", array(whole.deepCopy().put("index", index))));
        frames.streamArguments(
                call.argumentsJson(),
                piece -> delta.accept(
                        object("tool_calls", array(object("index", index, "function", object("arguments", piece))))));
        function.put("arguments", call.argumentsJson());
        message.withArrayProperty("tool_calls").add(whole);
    }

    private static ObjectNode choice(ObjectNode head, String field, JsonNode value, @Nullable String finish) {
        return head.deepCopy()
                .set("choices", array(object("index", 0, field, value, "logprobs", null, "finish_reason", finish)));
    }

    @Override
    public String errorFrame(String message) {
        return Frames.unnamed(errorBody(new Rejection(500, "", message)));
    }
}
