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
import dev.tandem.core.internal.text.LenientJson;
import dev.tandem.core.message.ImagePart;
import dev.tandem.core.message.Message;
import dev.tandem.core.message.Part;
import dev.tandem.core.message.ReasoningPart;
import dev.tandem.core.message.Role;
import dev.tandem.core.message.TextPart;
import dev.tandem.core.message.ToolCallPart;
import dev.tandem.core.message.ToolResultPart;
import dev.tandem.core.tool.ToolSpec;
import dev.tandem.core.window.MessageConverter;
import dev.tandem.providers.internal.http.WireJson;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Converts between Tandem's messages and tools and LangChain4j's. */
@SuppressWarnings("exports") // Requiring LangChain4j transitively would make every modular host compile against it.
public final class LangChain4jConverter implements MessageConverter<ChatMessage> {
    /** Its data is an object of the message's textual attributes, where LangChain4j keeps signatures. */
    private static final String REASONING_FORMAT = "langchain4j/1";

    public LangChain4jConverter() {}

    public static ToolSpecification toolSpecification(ToolSpec tool) {
        ObjectNode json = WireJson.object().put("name", tool.name()).put("description", tool.description());
        return ToolSpecification.fromJson(
                json.set("parameters", LenientJson.parse(tool.inputSchema())).toString());
    }

    @Override
    public Optional<String> systemPrompt(ChatMessage message) {
        return message instanceof SystemMessage system ? Optional.of(system.text()) : Optional.empty();
    }

    @Override
    public Message toTandem(ChatMessage message) {
        if (message instanceof AiMessage answer) {
            return toTandem(answer);
        }
        if (message instanceof ToolExecutionResultMessage result) {
            String output = parts(result.contents()).text();
            return Message.tool(
                    Boolean.TRUE.equals(result.isError())
                            ? ToolResultPart.error(orEmpty(result.id()), output)
                            : ToolResultPart.of(orEmpty(result.id()), output));
        }
        return message instanceof UserMessage request ? parts(request.contents()) : Message.user(message.toString());
    }

    private static Message parts(List<Content> contents) {
        return Message.of(
                Role.USER,
                contents.stream()
                        .map(content -> content instanceof TextContent text ? TextPart.of(text.text()) : UNKNOWN_MEDIA)
                        .toList());
    }

    private static Message toTandem(AiMessage message) {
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
        if (!orEmpty(message.text()).isBlank()) {
            parts.add(TextPart.of(message.text()));
        }
        for (ToolExecutionRequest call : message.toolExecutionRequests()) {
            parts.add(ToolCallPart.of(orEmpty(call.id()), orEmpty(call.name()), orEmpty(call.arguments())));
        }
        return Message.of(Role.ASSISTANT, parts);
    }

    @Override
    public List<ChatMessage> fromTandem(Message message, Map<String, String> toolsByCallId) {
        return switch (message.role()) {
            case USER ->
                List.of(UserMessage.from(message.parts().stream()
                        .map(LangChain4jConverter::content)
                        .toList()));
            case ASSISTANT -> List.of(answer(message));
            case TOOL ->
                message.toolResults().stream()
                        .<ChatMessage>map(result -> ToolExecutionResultMessage.builder()
                                .id(result.callId())
                                .toolName(toolsByCallId.get(result.callId()))
                                .text(result.output())
                                .isError(result.isError())
                                .build())
                        .toList();
        };
    }

    private static Content content(Part part) {
        return part instanceof ImagePart image
                ? ImageContent.from(image.base64(), image.mediaType())
                : TextContent.from(((TextPart) part).text());
    }

    private static AiMessage answer(Message message) {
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
            if (part instanceof ReasoningPart thought && thought.format().equals(REASONING_FORMAT)) {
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

    private static String orEmpty(@Nullable String text) {
        return text == null ? "" : text;
    }
}
