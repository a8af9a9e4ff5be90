package dev.tandem.core.window;

import dev.tandem.core.message.ImagePart;
import dev.tandem.core.message.Message;
import dev.tandem.core.message.Part;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Converts between Tandem's messages and those of another library.
 *
 * @param <M> the other library's type of message
 */
public interface MessageConverter<M> {
    /** Stands for an attachment in the user's message. A window counts it as an image of the largest size. */
    Part UNKNOWN_MEDIA = ImagePart.of("image/unknown", new byte[0]);

    /** The message's text if it is a system prompt, which is not a message in Tandem. */
    Optional<String> systemPrompt(M message);

    /** Converts any message but a system prompt. */
    Message toTandem(M message);

    /** Converts a message back. {@code toolsByCallId} names the tool of each call so far, which results often repeat. */
    List<M> fromTandem(Message message, Map<String, String> toolsByCallId);
}
