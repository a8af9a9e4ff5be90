package dev.tandem.providers.langchain4j;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.langchain4j.agent.tool.ToolExecutionRequest;
import dev.langchain4j.agent.tool.ToolSpecification;
import dev.langchain4j.data.message.AiMessage;
import dev.langchain4j.data.message.ChatMessage;
import dev.langchain4j.data.message.Content;
import dev.langchain4j.data.message.ImageContent;
import dev.langchain4j.data.message.SystemMessage;
import dev.langchain4j.data.message.TextContent;
import dev.langchain4j.data.message.ToolExecutionResultMessage;
import dev.langchain4j.data.message.UserMessage;
import dev.langchain4j.model.chat.request.ChatRequest;
import dev.langchain4j.model.chat.response.ChatResponse;
import dev.langchain4j.model.output.TokenUsage;
import dev.tandem.core.internal.text.LenientJson;
import dev.tandem.core.message.ImagePart;
import dev.tandem.core.message.Message;
import dev.tandem.core.message.Part;
import dev.tandem.core.message.ReasoningPart;
import dev.tandem.core.message.Role;
import dev.tandem.core.message.TextPart;
import dev.tandem.core.message.ToolCallPart;
import dev.tandem.core.model.FinishReason;
import dev.tandem.core.model.ModelRequest;
import dev.tandem.core.model.ModelResponse;
import dev.tandem.core.model.ToolChoice;
import dev.tandem.core.model.Usage;
import dev.tandem.core.tool.ToolSpec;
import dev.tandem.providers.internal.http.WireJson;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Converts between Tandem's messages and LangChain4j's. */
final class Translation {
    /** Its data is an object of the message's textual attributes, where LangChain4j keeps signatures. */
    private static final String REASONING_FORMAT = "langchain4j/1";

    private Translation() {}

    static ChatRequest request(ModelRequest request) {
        List<ChatMessage> messages = new ArrayList<>();
        if (!request.system().isBlank()) {
            messages.add(SystemMessage.from(request.system()));
        }
        int liveRequest =
                request.messages().stream().map(Message::role).toList().lastIndexOf(Role.USER);
        Map<String, String> toolsByCall = new HashMap<>();
        for (int i = 0; i < request.messages().size(); i++) {
            Message message = request.messages().get(i);
            message.toolCalls().forEach(call -> toolsByCall.put(call.id(), call.name()));
            switch (message.role()) {
                case USER ->
                    messages.add(UserMessage.from(
                            message.parts().stream().map(Translation::content).toList()));
                case ASSISTANT -> messages.add(assistant(message, i > liveRequest));
                case TOOL ->
                    message.toolResults()
                            .forEach(result -> messages.add(ToolExecutionResultMessage.builder()
                                    .id(result.callId())
                                    .toolName(toolsByCall.get(result.callId()))
                                    .text(result.output())
                                    .isError(result.isError())
                                    .build()));
            }
        }
        ChatRequest.Builder builder = ChatRequest.builder()
                .messages(messages)
                .toolSpecifications(
                        request.tools().stream().map(Translation::tool).toList());
        request.maxOutputTokens().ifPresent(builder::maxOutputTokens);
        request.temperature().ifPresent(builder::temperature);
        if (request.toolChoice() == ToolChoice.REQUIRED) {
            builder.toolChoice(dev.langchain4j.model.chat.request.ToolChoice.REQUIRED);
        }
        return builder.build();
    }

    private static Content content(Part part) {
        return part instanceof ImagePart image
                ? ImageContent.from(image.base64(), image.mediaType())
                : TextContent.from(((TextPart) part).text());
    }

    /** Reasoning goes back only within the live request, where some providers require it. */
    private static AiMessage assistant(Message message, boolean withReasoning) {
        AiMessage.Builder builder = AiMessage.builder()
                .text(message.text().isEmpty() ? null : message.text())
                .toolExecutionRequests(message.toolCalls().stream()
                        .map(call -> ToolExecutionRequest.builder()
                                .id(call.id())
                                .name(call.name())
                                .arguments(call.argumentsJson())
                                .build())
                        .toList());
        for (Part part : message.parts()) {
            if (withReasoning
                    && part instanceof ReasoningPart thought
                    && thought.format().equals(REASONING_FORMAT)) {
                Map<String, Object> attributes = new HashMap<>();
                LenientJson.parse(thought.data())
                        .properties()
                        .forEach(field ->
                                attributes.put(field.getKey(), field.getValue().asText()));
                builder.thinking(thought.text().isEmpty() ? null : thought.text())
                        .attributes(attributes);
            }
        }
        return builder.build();
    }

    private static ToolSpecification tool(ToolSpec tool) {
        ObjectNode json = WireJson.object().put("name", tool.name()).put("description", tool.description());
        return ToolSpecification.fromJson(
                json.set("parameters", LenientJson.parse(tool.inputSchema())).toString());
    }

    static ModelResponse response(ChatResponse response) {
        AiMessage message = response.aiMessage();
        List<Part> parts = new ArrayList<>();
        ObjectNode attributes = WireJson.object();
        message.attributes().forEach((name, value) -> {
            if (value instanceof String text) {
                attributes.put(name, text);
            }
        });
        if (message.thinking() != null || !attributes.isEmpty()) {
            parts.add(ReasoningPart.of(orEmpty(message.thinking()), REASONING_FORMAT, attributes.toString()));
        }
        parts.add(TextPart.of(orEmpty(message.text())));
        message.toolExecutionRequests()
                .forEach(call -> parts.add(
                        ToolCallPart.of(orEmpty(call.id()), orEmpty(call.name()), orEmpty(call.arguments()))));
        FinishReason finish = switch (String.valueOf(response.finishReason())) {
            case "LENGTH" -> FinishReason.TRUNCATED;
            case "CONTENT_FILTER" -> FinishReason.REFUSED;
            default -> FinishReason.COMPLETE;
        };
        TokenUsage tokens = Objects.requireNonNullElse(response.tokenUsage(), new TokenUsage());
        return ModelResponse.of(Message.of(Role.ASSISTANT, parts))
                .withFinishReason(finish)
                .withUsage(Usage.of(
                        Objects.requireNonNullElse(tokens.inputTokenCount(), 0),
                        Objects.requireNonNullElse(tokens.outputTokenCount(), 0)));
    }

    private static String orEmpty(@Nullable String text) {
        return text == null ? "" : text;
    }
}
