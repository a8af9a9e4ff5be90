package dev.tandem.spring.ai;

import dev.tandem.core.message.ImagePart;
import dev.tandem.core.message.Message;
import dev.tandem.core.message.Part;
import dev.tandem.core.message.Role;
import dev.tandem.core.message.TextPart;
import dev.tandem.core.message.ToolCallPart;
import dev.tandem.core.message.ToolResultPart;
import dev.tandem.core.window.MessageConverter;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.ai.chat.messages.AssistantMessage;
import org.springframework.ai.chat.messages.SystemMessage;
import org.springframework.ai.chat.messages.ToolResponseMessage;
import org.springframework.ai.chat.messages.ToolResponseMessage.ToolResponse;
import org.springframework.ai.chat.messages.UserMessage;
import org.springframework.ai.content.Media;
import org.springframework.util.MimeType;

/** Converts between Tandem's messages and Spring AI's. */
final class SpringAiConverter implements MessageConverter<org.springframework.ai.chat.messages.Message> {
    @Override
    public Optional<String> systemPrompt(org.springframework.ai.chat.messages.Message message) {
        return message instanceof SystemMessage ? Optional.of(orEmpty(message.getText())) : Optional.empty();
    }

    @Override
    public Message toTandem(org.springframework.ai.chat.messages.Message message) {
        if (message instanceof ToolResponseMessage results) {
            return Message.of(
                    Role.TOOL,
                    results.getResponses().stream()
                            .map(result -> ToolResultPart.of(orEmpty(result.id()), orEmpty(result.responseData())))
                            .toList());
        }
        List<Part> parts = new ArrayList<>();
        String text = orEmpty(message.getText());
        if (!text.isBlank()) {
            parts.add(TextPart.of(text));
        }
        if (message instanceof AssistantMessage answer) {
            answer.getToolCalls()
                    .forEach(call -> parts.add(
                            ToolCallPart.of(orEmpty(call.id()), orEmpty(call.name()), orEmpty(call.arguments()))));
            return Message.of(Role.ASSISTANT, parts);
        }
        if (message instanceof UserMessage request) {
            request.getMedia().forEach(media -> parts.add(UNKNOWN_MEDIA));
        }
        return Message.of(Role.USER, parts);
    }

    @Override
    public List<org.springframework.ai.chat.messages.Message> fromTandem(
            Message message, Map<String, String> toolsByCallId) {
        return List.of(
                switch (message.role()) {
                    case USER ->
                        UserMessage.builder()
                                .text(message.text())
                                .media(images(message))
                                .build();
                    case ASSISTANT -> assistant(message, Map.of());
                    case TOOL ->
                        ToolResponseMessage.builder()
                                .responses(message.toolResults().stream()
                                        .map(result -> new ToolResponse(
                                                result.callId(),
                                                toolsByCallId.getOrDefault(result.callId(), ""),
                                                result.output()))
                                        .toList())
                                .build();
                });
    }

    static AssistantMessage assistant(Message message, Map<String, Object> metadata) {
        return AssistantMessage.builder()
                .content(message.text())
                .properties(metadata)
                .toolCalls(message.toolCalls().stream()
                        .map(call ->
                                new AssistantMessage.ToolCall(call.id(), "function", call.name(), call.argumentsJson()))
                        .toList())
                .build();
    }

    private static List<Media> images(Message message) {
        List<Media> images = new ArrayList<>();
        for (Part part : message.parts()) {
            if (part instanceof ImagePart image) {
                images.add(Media.builder()
                        .mimeType(MimeType.valueOf(image.mediaType()))
                        .data(image.bytes())
                        .build());
            }
        }
        return images;
    }

    /** Vendors leave fields null, whatever Spring AI's annotations say. */
    private static String orEmpty(@Nullable String text) {
        return text == null ? "" : text;
    }
}
