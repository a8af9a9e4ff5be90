package dev.tandem.engine.serve.session;

import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tandem.core.message.ImagePart;
import dev.tandem.core.message.Message;
import dev.tandem.core.message.Part;
import dev.tandem.core.message.Role;
import dev.tandem.core.message.TextPart;
import dev.tandem.core.model.ToolChoice;
import dev.tandem.core.run.RunRequest;
import dev.tandem.engine.serve.http.ApiException;
import dev.tandem.engine.serve.http.MayBeBlank;
import dev.tandem.engine.serve.workspace.ModelName;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** The body of a prompt. The original engine's {@code contextMode} is accepted, and has no meaning here. */
@JsonIgnoreProperties("contextMode")
record Prompt(
        List<PromptPart> parts,
        Optional<String> agent,
        Optional<ModelName.Requested> model,
        Optional<String> provider,
        Optional<ToolMode> toolMode,
        Optional<List<String>> toolAllowlist,
        Optional<String> instructions,
        Optional<ObjectNode> attributes,
        Optional<ObjectNode> answerSchema) {

    private static final Pattern IMAGE = Pattern.compile("data:(image/[\\w.+-]+);base64,");

    enum PartType {
        TEXT,
        FILE
    }

    enum ToolMode {
        AUTO,
        NONE,
        REQUIRED
    }

    /** An image's type is read from its URL. */
    @JsonIgnoreProperties({"mime", "filename"})
    record PromptPart(Optional<PartType> type, @MayBeBlank Optional<String> text, Optional<String> url) {}

    Optional<ModelName> modelName() {
        return model.map(named -> named.withProvider(provider));
    }

    /** All of it but its model. */
    RunRequest toRequest() {
        if (parts.isEmpty()) {
            throw ApiException.invalid(
                    "parts is required, as in {\"parts\": [{\"type\": \"text\", \"text\": \"Hello\"}]}");
        }
        RunRequest request = RunRequest.of(Message.of(
                Role.USER, IntStream.range(0, parts.size()).mapToObj(this::part).toList()));
        request = agent.map(request::withAgent).orElse(request);
        request = toolAllowlist.map(request::withOnlyTools).orElse(request);
        request = instructions.map(request::withInstructions).orElse(request);
        request = answerSchema
                .map(ObjectNode::toString)
                .map(request::withAnswerSchema)
                .orElse(request);
        for (Map.Entry<String, JsonNode> attribute :
                attributes.map(ObjectNode::properties).orElse(Set.of())) {
            if (!attribute.getValue().isTextual()) {
                throw ApiException.invalid("attributes.%s must be a string".formatted(attribute.getKey()));
            }
            request = request.withAttribute(
                    attribute.getKey(), attribute.getValue().asText());
        }
        return switch (toolMode.orElse(ToolMode.AUTO)) {
            case AUTO -> request;
            case NONE -> request.withOnlyTools(List.of());
            case REQUIRED -> request.withToolChoice(ToolChoice.REQUIRED);
        };
    }

    private Part part(int index) {
        PromptPart part = parts.get(index);
        boolean isText = part.type().orElse(PartType.TEXT) == PartType.TEXT;
        String value = (isText ? part.text() : part.url())
                .orElseThrow(() ->
                        ApiException.invalid("parts[%s].%s is required".formatted(index, isText ? "text" : "url")));
        return isText ? TextPart.of(value) : image(value);
    }

    private static Part image(String url) {
        Matcher image = IMAGE.matcher(url);
        if (!image.lookingAt()) {
            throw ApiException.invalid(
                    "A file part must be an image in a data: URL with base64. The server fetches nothing.");
        }
        try {
            return ImagePart.of(image.group(1), Base64.getDecoder().decode(url.substring(image.end())));
        } catch (IllegalArgumentException e) {
            throw ApiException.invalid("A file part's url is not valid base64: " + e.getMessage());
        }
    }
}
