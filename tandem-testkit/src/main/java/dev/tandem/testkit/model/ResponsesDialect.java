package dev.tandem.testkit.model;

import static dev.tandem.testkit.model.Json.array;
import static dev.tandem.testkit.model.Json.object;
import static dev.tandem.testkit.model.Json.text;
import static dev.tandem.testkit.model.Rejection.require;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tandem.core.message.ReasoningPart;
import dev.tandem.core.message.Role;
import dev.tandem.core.message.TextPart;
import dev.tandem.core.message.ToolCallPart;
import dev.tandem.core.message.ToolResultPart;
import dev.tandem.core.model.Usage;
import java.util.HashSet;
import java.util.Set;

/** OpenAI's Responses API, without stored state. */
final class ResponsesDialect extends OpenAiDialect {
    private static final int MIN_OUTPUT_TOKENS = 16;

    private final Set<String> freeFormTools = new HashSet<>();

    static String encrypt(String reasoningId) {
        return "encrypted/" + reasoningId.hashCode();
    }

    @Override
    public void read(JsonNode body, Prompt prompt) {
        require(!body.hasNonNull("previous_response_id"), "No such response", body.path("previous_response_id"));
        prompt.maxOutputTokens = body.path("max_output_tokens").asLong();
        require(
                !body.hasNonNull("max_output_tokens") || prompt.maxOutputTokens >= MIN_OUTPUT_TOKENS,
                "max_output_tokens must be at least 16",
                prompt.maxOutputTokens);
        readTools(body.path("tools"), prompt);
        if (body.hasNonNull("instructions")) {
            prompt.addSystem(text(body, "instructions"));
        }
        JsonNode input = body.path("input");
        if (input.isTextual()) {
            prompt.add(Role.USER, TextPart.of(input.textValue()));
        }
        for (int i = 0; i < input.size(); i++) {
            readItem(input.path(i), input.path(i + 1), prompt);
        }
    }

    private void readTools(JsonNode tools, Prompt prompt) {
        for (JsonNode tool : tools) {
            String type = text(tool, "type");
            if (type.equals("custom")) {
                freeFormTools.add(text(tool, "name"));
            }
            if (type.equals("function") || type.equals("custom")) {
                prompt.addTool(text(tool, "name"), text(tool, "description"), tool.path("parameters"));
            }
        }
    }

    private void readItem(JsonNode item, JsonNode next, Prompt prompt) {
        String callId = text(item, "call_id");
        switch (text(item, "type")) {
            case "", "message" -> readMessage(item, prompt);
            case "function_call" ->
                prompt.add(Role.ASSISTANT, ToolCallPart.of(callId, text(item, "name"), text(item, "arguments")));
            case "custom_tool_call" ->
                prompt.add(Role.ASSISTANT, ToolCallPart.of(callId, text(item, "name"), text(item, "input")));
            case "function_call_output", "custom_tool_call_output" -> {
                require(item.hasNonNull("output"), "A call's output is required", callId);
                prompt.add(Role.TOOL, ToolResultPart.of(callId, Json.flatten(item.path("output"))));
            }
            case "reasoning" -> readReasoning(item, next, prompt);
            default -> readTools(item.path("tools"), prompt);
        }
    }

    private static void readReasoning(JsonNode item, JsonNode next, Prompt prompt) {
        String encrypted = text(item, "encrypted_content");
        require(item.path("summary").isArray(), "A reasoning item needs its summary", item);
        if (encrypted.isEmpty() && !item.path("content").isEmpty()) {
            // Open models' servers take the reasoning itself.
            prompt.add(Role.ASSISTANT, ReasoningPart.of(Json.flatten(item.path("content")), "", ""));
            return;
        }
        require(
                item.hasNonNull("id")
                        ? encrypted.equals(encrypt(text(item, "id")))
                        : encrypted.startsWith("encrypted/"),
                "A reasoning item's encrypted content could not be verified",
                item);
        require(
                text(next, "role").equals("assistant") || text(next, "type").matches("reasoning|.*_call"),
                "A reasoning item was provided without its required following item",
                item.path("id"));
        prompt.add(Role.ASSISTANT, ReasoningPart.of(Json.flatten(item.path("summary")), "", encrypted));
    }

    private static void readMessage(JsonNode message, Prompt prompt) {
        String role = text(message, "role");
        JsonNode content = message.path("content");
        require(role.matches("user|assistant|system|developer"), "Unexpected role", role);
        require(
                message.has("type") || !role.equals("assistant") || !prompt.enforces(VendorRule.TYPED_ITEMS),
                "Cannot determine the type of an item",
                role);
        String textType = role.equals("assistant") ? "output_text" : "input_text";
        for (JsonNode part : content.isTextual() ? array(object("type", textType, "text", content)) : content) {
            if (role.equals("user") && text(part, "type").equals("input_image")) {
                prompt.addImage(text(part, "image_url"));
                continue;
            }
            require(text(part, "type").equals(textType), "Unexpected content for " + role, part.path("type"));
            switch (role) {
                case "user" -> prompt.add(Role.USER, TextPart.of(text(part, "text")));
                case "assistant" -> prompt.add(Role.ASSISTANT, TextPart.of(text(part, "text")));
                default -> prompt.addSystem(text(part, "text"));
            }
        }
        if (role.equals("user")) {
            prompt.endMessage();
        }
    }

    @Override
    public JsonNode answer(JsonNode body, Prompt prompt, Reply reply, Usage usage, Frames frames) {
        boolean encrypts = body.path("include").toString().contains("reasoning.encrypted_content");
        return new ResponsesStream(frames, freeFormTools, encrypts).write(text(body, "model"), reply, usage);
    }

    @Override
    public String errorFrame(String message) {
        JsonNode response = ResponsesStream.response("")
                .put("status", "failed")
                .set("error", object("code", "server_error", "message", message));
        return Frames.named(object("type", "response.failed", "sequence_number", 0, "response", response));
    }
}
