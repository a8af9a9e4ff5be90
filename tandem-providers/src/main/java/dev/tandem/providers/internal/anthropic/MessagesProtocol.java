package dev.tandem.providers.internal.anthropic;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.util.RawValue;
import dev.tandem.core.internal.text.LenientJson;
import dev.tandem.core.message.ImagePart;
import dev.tandem.core.message.Message;
import dev.tandem.core.message.Part;
import dev.tandem.core.message.ReasoningPart;
import dev.tandem.core.message.Role;
import dev.tandem.core.message.TextPart;
import dev.tandem.core.message.ToolCallPart;
import dev.tandem.core.message.ToolResultPart;
import dev.tandem.core.model.ModelRequest;
import dev.tandem.core.model.ToolChoice;
import dev.tandem.core.tool.ToolSpec;
import dev.tandem.providers.Settings;
import dev.tandem.providers.internal.http.Endpoint;
import dev.tandem.providers.internal.http.ModelInfo;
import dev.tandem.providers.internal.http.Protocol;
import dev.tandem.providers.internal.http.WireJson;
import java.net.URLEncoder;
import java.util.Locale;

/** Requests of the Messages API. */
final class MessagesProtocol implements Protocol {
    private static final int DEFAULT_OUTPUT_TOKENS = 8192;
    private static final int MIN_THINKING_TOKENS = 1024;

    private final Endpoint endpoint;
    private final String model;
    private final String reasoning;
    private final String version;

    MessagesProtocol(Endpoint endpoint, Settings settings) {
        this.endpoint = endpoint;
        this.model = settings.model();
        this.reasoning = settings.value("TANDEM_REASONING").orElse("").toLowerCase(Locale.ROOT);
        // Anthropic's base URL has no version, but people who come from OpenAI's add one.
        this.version = endpoint.base().toString().endsWith("/v1") ? "" : "/v1";
    }

    /** Local servers that copy this API describe their models only in OpenAI's list. */
    @Override
    public ModelInfo describe() throws InterruptedException {
        ModelInfo info = ModelInfo.of(endpoint.lookUp(version + "/models/" + URLEncoder.encode(model, UTF_8)));
        return info.contextWindow().isPresent() || endpoint.isVendorsOwn()
                ? info
                : ModelInfo.fromList(endpoint, version + "/models", model);
    }

    @Override
    public Exchange encode(ModelRequest request) {
        int outputTokens = request.maxOutputTokens().orElse(DEFAULT_OUTPUT_TOKENS);
        ObjectNode body = WireJson.object()
                .put("model", model)
                .put("max_tokens", outputTokens)
                .put("stream", true);
        if (request.toolChoice() == ToolChoice.REQUIRED) {
            // The API refuses thinking together with a forced call.
            body.putObject("tool_choice").put("type", "any");
        } else {
            askForReasoning(body, outputTokens);
        }
        request.temperature().ifPresent(value -> body.put("temperature", value));

        ThinkingBlocks thinkingBlocks = new ThinkingBlocks(model, request);
        for (ToolSpec tool : request.tools()) {
            body.withArrayProperty("tools")
                    .addObject()
                    .put("name", tool.name())
                    .put("description", tool.description())
                    .putRawValue("input_schema", new RawValue(tool.inputSchema()));
        }
        if (!request.system().isBlank()) {
            cacheUpTo(body.putArray("system").addObject().put("type", "text").put("text", request.system()));
        }
        writeMessages(request, thinkingBlocks, body.putArray("messages"));
        return new Exchange(version + "/messages", body, listener -> new MessagesAnswer(listener, thinkingBlocks));
    }

    /** A number is a budget of tokens, for models that take one. A word is a level of effort. */
    private void askForReasoning(ObjectNode body, int outputTokens) {
        if (reasoning.matches("\\d{1,9}")) {
            // The budget is part of the output limit, and must leave room for the answer.
            int budget = Math.min(Integer.parseInt(reasoning), outputTokens - MIN_THINKING_TOKENS);
            if (budget >= MIN_THINKING_TOKENS) {
                body.putObject("thinking").put("type", "enabled").put("budget_tokens", budget);
            }
        } else if (!reasoning.isEmpty()) {
            body.putObject("thinking").put("type", "adaptive");
            body.putObject("output_config").put("effort", reasoning);
        }
    }

    /**
     * The cache is looked up only 20 blocks back from a breakpoint, and one round of calls can be longer. So besides
     * those that end the stable messages and the request, one stands where the request before this one ended.
     */
    private static void writeMessages(ModelRequest request, ThinkingBlocks thinkingBlocks, ArrayNode messages) {
        ArrayNode content = messages.arrayNode();
        JsonNode stableEnd = MissingNode.getInstance();
        JsonNode previousEnd = MissingNode.getInstance();
        JsonNode end = MissingNode.getInstance();
        String role = "";
        for (int i = 0; i < request.messages().size(); i++) {
            Message message = request.messages().get(i);
            String next = message.role() == Role.ASSISTANT ? "assistant" : "user";
            if (!next.equals(role)) {
                role = next;
                content = messages.addObject().put("role", role).putArray("content");
                if (message.role() == Role.ASSISTANT) {
                    previousEnd = end;
                    thinkingBlocks.startAnswer();
                }
            }
            for (Part part : message.parts()) {
                if (part instanceof ReasoningPart thought) {
                    thinkingBlocks.replay(thought).ifPresent(content::add);
                } else {
                    thinkingBlocks.cover(part);
                    writeBlock(part, content.addObject());
                }
            }
            end = content.path(content.size() - 1);
            stableEnd = i < request.stableMessages() ? end : stableEnd;
        }
        thinkingBlocks.startAnswer();
        cacheUpTo(previousEnd);
        cacheUpTo(stableEnd);
        cacheUpTo(end);
    }

    private static void writeBlock(Part part, ObjectNode block) {
        if (part instanceof TextPart text) {
            block.put("type", "text").put("text", text.text());
        } else if (part instanceof ImagePart image) {
            block.put("type", "image")
                    .putObject("source")
                    .put("type", "base64")
                    .put("media_type", image.mediaType())
                    .put("data", image.base64());
        } else if (part instanceof ToolCallPart call) {
            block.put("type", "tool_use")
                    .put("id", call.id())
                    .put("name", call.name())
                    .set("input", LenientJson.parse(call.argumentsJson()));
        } else if (part instanceof ToolResultPart result) {
            block.put("type", "tool_result").put("tool_use_id", result.callId()).put("content", result.output());
            if (result.isError()) {
                block.put("is_error", true);
            }
        }
    }

    private static void cacheUpTo(JsonNode block) {
        if (block instanceof ObjectNode object) {
            object.putObject("cache_control").put("type", "ephemeral");
        }
    }
}
