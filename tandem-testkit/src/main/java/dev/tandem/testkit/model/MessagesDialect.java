package dev.tandem.testkit.model;

import static dev.tandem.testkit.model.Json.array;
import static dev.tandem.testkit.model.Json.object;
import static dev.tandem.testkit.model.Json.text;
import static dev.tandem.testkit.model.Rejection.require;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tandem.core.message.Part;
import dev.tandem.core.message.ReasoningPart;
import dev.tandem.core.message.Role;
import dev.tandem.core.message.TextPart;
import dev.tandem.core.message.ToolCallPart;
import dev.tandem.core.message.ToolResultPart;
import dev.tandem.core.model.Usage;
import java.util.Map;
import java.util.function.Consumer;
import java.util.regex.Pattern;

/** Anthropic's Messages API. A thinking block's signature covers its text, its place and the prompt that drew it. */
final class MessagesDialect implements Dialect {
    private static final Pattern CALL_ID = Pattern.compile("[a-zA-Z0-9_-]+");
    private static final int MAX_BREAKPOINTS = 4;
    private static final int MIN_THINKING_TOKENS = 1024;

    private final Map<String, String> headers;
    private boolean dropsStaleThinking;
    private long answerPrefix;
    private int thoughts;

    MessagesDialect(Map<String, String> headers) {
        this.headers = headers;
    }

    @Override
    public void read(JsonNode body, Prompt prompt) {
        require(headers.containsKey("anthropic-version"), "A header is required", "anthropic-version");
        prompt.maxOutputTokens = body.path("max_tokens").asLong();
        require(prompt.maxOutputTokens > 0, "A field is required", "max_tokens");
        readThinking(body.path("thinking"), prompt);
        for (JsonNode tool : body.path("tools")) {
            require(
                    tool.has("type") || text(tool.path("input_schema"), "type").equals("object"),
                    "input_schema.type must be 'object'",
                    tool.path("name"));
            prompt.addTool(text(tool, "name"), text(tool, "description"), tool.path("input_schema"));
            noteBreakpoint(tool, prompt);
        }
        readContent("system", body.path("system"), prompt);
        String previous = "";
        for (JsonNode message : body.path("messages")) {
            String role = text(message, "role");
            require(role.matches("user|assistant|system"), "Unexpected role", role);
            require(!previous.isEmpty() || role.equals("user"), "The first message must have the user role", role);
            require(!blocks(message.path("content")).isEmpty(), "A message's content must not be empty", role);
            if (role.equals("assistant") && !previous.equals(role)) {
                answerPrefix = prompt.prefix().hash();
                thoughts = 0;
            }
            readContent(role, message.path("content"), prompt);
            previous = role;
        }
        require(!previous.equals("assistant"), "The conversation must end with a user message", previous);
        require(prompt.breakpoints.size() <= MAX_BREAKPOINTS, "Too many cache_control blocks", prompt.breakpoints);
    }

    private void readThinking(JsonNode thinking, Prompt prompt) {
        if (text(thinking, "type").equals("enabled")) {
            long budget = thinking.path("budget_tokens").asLong();
            require(
                    budget >= MIN_THINKING_TOKENS && budget < prompt.maxOutputTokens,
                    "thinking.budget_tokens must be at least 1024 and less than max_tokens",
                    budget);
        }
        dropsStaleThinking =
                text(thinking.path("block_binding"), "prefix_mismatch_behavior").equals("drop_block")
                        && headers.getOrDefault("anthropic-beta", "").contains("thinking-binding-controls-2026-08-01");
    }

    private static JsonNode blocks(JsonNode content) {
        return content.isTextual() ? array(object("type", "text", "text", content)) : content;
    }

    private void readContent(String role, JsonNode content, Prompt prompt) {
        for (JsonNode block : blocks(content)) {
            String type = text(block, "type");
            switch (role + " " + type) {
                case "system text" -> prompt.addSystem(visibleText(block));
                case "user text" -> prompt.add(Role.USER, TextPart.of(visibleText(block)));
                case "assistant text" -> prompt.add(Role.ASSISTANT, TextPart.of(visibleText(block)));
                case "user image" ->
                    prompt.addImage(text(block.path("source"), "media_type"), text(block.path("source"), "data"));
                case "user tool_result" -> prompt.add(Role.TOOL, readResult(block));
                case "assistant tool_use" -> prompt.add(Role.ASSISTANT, readCall(block));
                case "assistant thinking" -> readThought(block, prompt);
                default ->
                    require(!type.matches("|image|tool_result|tool_use|thinking"), "Misplaced block in " + role, type);
            }
            noteBreakpoint(block, prompt);
        }
    }

    private static String visibleText(JsonNode block) {
        require(!text(block, "text").isBlank(), "Text blocks must contain non-whitespace text", block);
        return text(block, "text");
    }

    private static Part readCall(JsonNode block) {
        require(CALL_ID.matcher(text(block, "id")).matches(), "tool_use.id must match " + CALL_ID, block.path("id"));
        require(block.path("input").isObject(), "tool_use.input must be an object", block.path("input"));
        return ToolCallPart.of(
                text(block, "id"), text(block, "name"), block.path("input").toString());
    }

    private static Part readResult(JsonNode block) {
        String output = Json.flatten(block.path("content"));
        if (block.path("is_error").asBoolean()) {
            require(!output.isEmpty(), "An error result's content must not be empty", block);
            return ToolResultPart.error(text(block, "tool_use_id"), output);
        }
        return ToolResultPart.of(text(block, "tool_use_id"), output);
    }

    private void readThought(JsonNode block, Prompt prompt) {
        String thought = text(block, "thinking");
        String signature = text(block, "signature");
        require(!block.has("cache_control"), "A thinking block cannot hold", "cache_control");
        require(signature.startsWith(sign(thought, thoughts)), "A thinking block was changed or moved", signature);
        if (signature.equals(sign(thought, thoughts++) + answerPrefix)) {
            prompt.add(Role.ASSISTANT, ReasoningPart.of(thought, "", signature));
        } else {
            require(dropsStaleThinking, "A thinking block is bound to a different conversation", signature);
        }
    }

    private static String sign(String thought, int place) {
        return "sig/" + thought.hashCode() + "/" + place + "/";
    }

    private static void noteBreakpoint(JsonNode block, Prompt prompt) {
        if (block.hasNonNull("cache_control")) {
            prompt.markBreakpoint();
        }
    }

    @Override
    public JsonNode answer(JsonNode body, Prompt prompt, Reply reply, Usage usage, Frames frames) {
        ArrayNode content = array();
        ObjectNode counts = object(
                        "input_tokens", usage.inputTokens() - usage.cacheReadTokens() - usage.cacheWriteTokens())
                .put("cache_read_input_tokens", usage.cacheReadTokens())
                .put("cache_creation_input_tokens", usage.cacheWriteTokens())
                .put("output_tokens", 1);
        ObjectNode message = object("id", Json.freshId("msg_"), "type", "message", "role", "assistant")
                .setAll(object("model", body.path("model"), "content", content, "usage", counts));
        message.putNull("stop_reason").putNull("stop_sequence");
        frames.add(Frames.named(object("type", "message_start", "message", message)));
        frames.add(Frames.named(object("type", "ping")));
        thoughts = 0;
        for (Part part : reply.parts) {
            content.add(streamBlock(part, content.size(), prompt, frames));
        }
        String stop = switch (reply.finish) {
            case TRUNCATED -> "max_tokens";
            case REFUSED -> "refusal";
            case COMPLETE -> reply.parts.stream().anyMatch(ToolCallPart.class::isInstance) ? "tool_use" : "end_turn";
        };
        frames.add(Frames.named(object("type", "message_delta", "usage", object("output_tokens", usage.outputTokens()))
                .set("delta", object("stop_reason", stop, "stop_sequence", null))));
        frames.add(Frames.named(object("type", "message_stop")));
        counts.put("output_tokens", usage.outputTokens());
        return message.put("stop_reason", stop);
    }

    private JsonNode streamBlock(Part part, int index, Prompt prompt, Frames frames) {
        Consumer<JsonNode> start = block ->
                frames.add(Frames.named(object("type", "content_block_start", "index", index, "content_block", block)));
        Consumer<JsonNode> delta = change ->
                frames.add(Frames.named(object("type", "content_block_delta", "index", index, "delta", change)));
        ObjectNode block;
        if (part instanceof ToolCallPart call) {
            block = object("type", "tool_use", "id", Json.freshId("toolu_"), "name", call.name(), "input", object());
            start.accept(block.set("caller", object("type", "direct")));
            frames.streamArguments(
                    call.argumentsJson(),
                    piece -> delta.accept(object("type", "input_json_delta", "partial_json", piece)));
            block.set("input", parseOrEmpty(call.argumentsJson()));
        } else if (part instanceof ReasoningPart thought) {
            String signature =
                    sign(thought.text(), thoughts++) + prompt.prefix().hash();
            start.accept(object("type", "thinking", "thinking", "", "signature", ""));
            frames.streamText(
                    thought.text(), piece -> delta.accept(object("type", "thinking_delta", "thinking", piece)));
            delta.accept(object("type", "signature_delta", "signature", signature));
            block = object("type", "thinking", "thinking", thought.text(), "signature", signature);
        } else {
            String text = ((TextPart) part).text();
            start.accept(object("type", "text", "text", ""));
            frames.streamText(text, piece -> delta.accept(object("type", "text_delta", "text", piece)));
            block = object("type", "text", "text", text);
        }
        frames.add(Frames.named(object("type", "content_block_stop", "index", index)));
        return block;
    }

    private static JsonNode parseOrEmpty(String arguments) {
        try {
            return arguments.isBlank() ? object() : Json.parse(arguments);
        } catch (Rejection malformed) {
            return object();
        }
    }

    @Override
    public Rejection overflow(long tokens, long window) {
        return new Rejection("prompt is too long: " + tokens + " tokens > " + window + " maximum");
    }

    @Override
    public Rejection outputTooLarge(long tokens, long limit) {
        return new Rejection(
                "max_tokens: " + tokens + " > " + limit + ", which is the maximum allowed number of output tokens");
    }

    @Override
    public ObjectNode errorBody(Rejection rejection) {
        String type = switch (rejection.status) {
            case 401 -> "authentication_error";
            case 403 -> "permission_error";
            case 404 -> "not_found_error";
            case 413 -> "request_too_large";
            case 429 -> "rate_limit_error";
            case 529 -> "overloaded_error";
            default -> rejection.status >= 500 ? "api_error" : "invalid_request_error";
        };
        return object("type", "error", "error", object("type", type, "message", rejection.getMessage()));
    }

    @Override
    public String errorFrame(String message) {
        return Frames.named(errorBody(new Rejection(529, "", message)));
    }
}
