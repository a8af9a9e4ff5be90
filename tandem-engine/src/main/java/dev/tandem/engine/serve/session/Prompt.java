package dev.tandem.engine.serve.session;

import dev.tandem.core.message.ImagePart;
import dev.tandem.core.message.Message;
import dev.tandem.core.message.Part;
import dev.tandem.core.message.Role;
import dev.tandem.core.message.TextPart;
import dev.tandem.core.model.ToolChoice;
import dev.tandem.core.run.RunRequest;
import dev.tandem.engine.serve.http.ApiException;
import dev.tandem.engine.serve.http.Fields;
import java.util.Base64;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads a prompt request. */
final class Prompt {
    private static final Pattern IMAGE = Pattern.compile("data:(image/[\\w.+-]+);base64,");

    private enum PartType {
        TEXT,
        FILE
    }

    private enum ToolMode {
        AUTO,
        NONE,
        REQUIRED
    }

    private Prompt() {}

    /** All of it but its model. */
    static RunRequest read(Fields prompt) {
        List<Part> parts = prompt.objects("parts").stream().map(Prompt::part).toList();
        if (parts.isEmpty()) {
            throw ApiException.invalid(
                    "parts is required, as in {\"parts\": [{\"type\": \"text\", \"text\": \"Hello\"}]}");
        }
        RunRequest request = RunRequest.of(Message.of(Role.USER, parts));
        request = prompt.text("agent").map(request::withAgent).orElse(request);
        if (prompt.choice("toolMode", ToolMode.class).equals(Optional.of(ToolMode.NONE))) {
            return request.withOnlyTools(List.of());
        }
        if (prompt.choice("toolMode", ToolMode.class).equals(Optional.of(ToolMode.REQUIRED))) {
            request = request.withToolChoice(ToolChoice.REQUIRED);
        }
        return prompt.texts("toolAllowlist").map(request::withOnlyTools).orElse(request);
    }

    private static Part part(Fields part) {
        if (part.choice("type", PartType.class).orElse(PartType.TEXT) == PartType.TEXT) {
            return TextPart.of(part.anyText("text").orElseThrow(() -> part.missing("text")));
        }
        String url = part.required("url");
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
