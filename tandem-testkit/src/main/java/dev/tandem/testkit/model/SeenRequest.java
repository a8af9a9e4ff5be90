package dev.tandem.testkit.model;

import dev.tandem.core.message.Message;
import dev.tandem.core.message.Role;
import dev.tandem.core.message.ToolResultPart;
import dev.tandem.core.model.ModelRequest;
import dev.tandem.core.tool.ToolSpec;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/** A request as the model's side saw it, whichever API carried it. Behind a server, tools have their wire names. */
public final class SeenRequest {
    private final ModelRequest request;
    private final String model;
    private final Map<String, String> headers;
    private final String body;

    SeenRequest(ModelRequest request, String model, Map<String, String> headers, String body) {
        this.request = request;
        this.model = model;
        this.headers = headers;
        this.body = body;
    }

    /** Every system and developer instruction, joined. */
    public String system() {
        return request.system();
    }

    public List<Message> messages() {
        return request.messages();
    }

    public List<String> toolNames() {
        return request.tools().stream().map(ToolSpec::name).toList();
    }

    /** The text of all the user's messages since the model last wrote. Empty if there are none. */
    public String userText() {
        return String.join(
                "\n",
                sinceLastAnswer().stream()
                        .filter(message -> message.role() == Role.USER)
                        .map(Message::text)
                        .toList());
    }

    /** The results of the model's last calls. Empty if its last answer made none. */
    public List<ToolResultPart> toolResults() {
        return sinceLastAnswer().stream()
                .flatMap(message -> message.toolResults().stream())
                .toList();
    }

    private List<Message> sinceLastAnswer() {
        List<Message> messages = messages();
        int start = messages.size();
        while (start > 0 && messages.get(start - 1).role() != Role.ASSISTANT) {
            start--;
        }
        return messages.subList(start, messages.size());
    }

    /** The model that was asked for. Empty without a server. */
    public String model() {
        return model;
    }

    public Optional<String> header(String name) {
        return Optional.ofNullable(headers.get(name.toLowerCase(Locale.ROOT)));
    }

    /** The JSON that was posted. Empty without a server. */
    public String body() {
        return body;
    }

    @Override
    public String toString() {
        return messages().toString();
    }
}
