package dev.tandem.providers.internal.openai;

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
import java.util.Optional;

/** Requests of the Responses API. Items go without their ids, which would refer to state that was never stored. */
final class ResponsesProtocol implements Protocol {
    private static final int MIN_OUTPUT_TOKENS = 16;

    private final Endpoint endpoint;
    private final String model;
    private final Optional<String> effort;
    private volatile boolean reasons = true;

    ResponsesProtocol(Endpoint endpoint, Settings settings) {
        this.endpoint = endpoint;
        this.model = settings.model();
        this.effort = OpenAi.effort(settings);
    }

    @Override
    public ModelInfo describe() throws InterruptedException {
        return ModelInfo.fromList(endpoint, "/models", model);
    }

    @Override
    public boolean learnFrom(String refusal) {
        boolean unsupported = refusal.contains("Encrypted content is not supported");
        if (unsupported) {
            reasons = false;
        }
        return unsupported;
    }

    @Override
    public Exchange encode(ModelRequest request) {
        ObjectNode body =
                WireJson.object().put("model", model).put("stream", true).put("store", false);
        if (reasons) {
            body.putArray("include").add("reasoning.encrypted_content");
        }
        request.maxOutputTokens()
                .ifPresent(tokens -> body.put("max_output_tokens", Math.max(MIN_OUTPUT_TOKENS, tokens)));
        request.temperature().ifPresent(value -> body.put("temperature", value));
        request.cacheKey().ifPresent(key -> body.put("prompt_cache_key", key));
        effort.ifPresent(
                level -> body.putObject("reasoning").put("effort", level).put("summary", "auto"));
        if (!request.system().isBlank()) {
            body.put("instructions", request.system());
        }
        if (request.toolChoice() == ToolChoice.REQUIRED) {
            body.put("tool_choice", "required");
        }
        for (ToolSpec tool : request.tools()) {
            // Strict, which is the default, would make every optional argument required.
            body.withArrayProperty("tools")
                    .addObject()
                    .put("type", "function")
                    .put("strict", false)
                    .put("name", tool.name())
                    .put("description", tool.description())
                    .putRawValue("parameters", new RawValue(tool.inputSchema()));
        }
        ArrayNode input = body.putArray("input");
        for (Message message : request.messages()) {
            if (message.role() == Role.USER) {
                writeUser(message, input.addObject().put("role", "user").putArray("content"));
            } else {
                String phase = "";
                for (Part part : message.parts()) {
                    JsonNode stored = ownReasoning(part);
                    writeItem(part, stored, phase, input);
                    phase = LenientJson.text(stored, "phase");
                }
            }
        }
        long outputLimit = body.path("max_output_tokens").asLong(-1);
        return new Exchange("/responses", body, listener -> new ResponsesAnswer(listener, model, outputLimit));
    }

    private static void writeUser(Message message, ArrayNode content) {
        for (Part part : message.parts()) {
            if (part instanceof ImagePart image) {
                content.addObject()
                        .put("type", "input_image")
                        .put("detail", "auto")
                        .put("image_url", OpenAi.dataUrl(image));
            } else if (part instanceof TextPart text) {
                content.addObject().put("type", "input_text").put("text", text.text());
            }
        }
    }

    /** The data of a part that this model's answer left, or a missing node. */
    private JsonNode ownReasoning(Part part) {
        if (part instanceof ReasoningPart thought && thought.format().equals(ResponsesAnswer.REASONING_FORMAT)) {
            JsonNode stored = LenientJson.parse(thought.data());
            if (LenientJson.text(stored, "model").equals(model)) {
                return stored;
            }
        }
        return MissingNode.getInstance();
    }

    private static void writeItem(Part part, JsonNode stored, String phase, ArrayNode input) {
        if (part instanceof TextPart text) {
            ObjectNode item = input.addObject()
                    .put("type", "message")
                    .put("role", "assistant")
                    .put("content", text.text());
            if (!phase.isEmpty()) {
                item.put("phase", phase);
            }
        } else if (part instanceof ToolCallPart call) {
            input.addObject()
                    .put("type", "function_call")
                    .put("call_id", call.id())
                    .put("name", call.name())
                    .put("arguments", call.argumentsJson());
        } else if (part instanceof ToolResultPart result) {
            input.addObject()
                    .put("type", "function_call_output")
                    .put("call_id", result.callId())
                    .put("output", OpenAi.output(result));
        } else if (part instanceof ReasoningPart thought) {
            String encrypted = LenientJson.text(stored, "encrypted_content");
            boolean plain = stored.path("plain").asBoolean();
            if (encrypted.isEmpty() && !plain) {
                return;
            }
            ObjectNode item = input.addObject().put("type", "reasoning");
            ArrayNode summary = item.putArray("summary");
            if (!encrypted.isEmpty()) {
                item.put("encrypted_content", encrypted);
            }
            if (plain) {
                item.putArray("content")
                        .addObject()
                        .put("type", "reasoning_text")
                        .put("text", thought.text());
            } else if (!thought.text().isEmpty()) {
                summary.addObject().put("type", "summary_text").put("text", thought.text());
            }
        }
    }
}
