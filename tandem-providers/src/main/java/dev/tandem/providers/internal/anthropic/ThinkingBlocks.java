package dev.tandem.providers.internal.anthropic;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tandem.core.internal.text.LenientJson;
import dev.tandem.core.message.ReasoningPart;
import dev.tandem.core.model.ModelRequest;
import dev.tandem.providers.internal.http.WireJson;
import java.util.Optional;

/**
 * Keeps thinking blocks with the prompt that they answered. Anthropic signs a block together with all that came before
 * it, so after a cut of the window or a change of agent it must be left out. Each block is stored with a fingerprint
 * of its prompt, as {@code {"prompt": 123, "block": {...}}}, and is sent again only behind the same fingerprint.
 */
final class ThinkingBlocks {
    private static final String FORMAT = "anthropic/1";
    private static final long MULTIPLIER = 0x9E3779B97F4A7C15L;

    private long sent;
    private long prompt;

    ThinkingBlocks(String model, ModelRequest request) {
        cover(model);
        cover(request.tools());
        cover(request.system());
    }

    /** Notes the next thing that is sent. Its hash code must be the same in every JVM. */
    void cover(Object value) {
        sent = (sent + value.hashCode()) * MULTIPLIER + 1;
    }

    /** Notes that what has been sent is the prompt of the answer that follows. */
    void startAnswer() {
        prompt = sent;
    }

    /** The block, if it may be sent at this place. */
    Optional<JsonNode> replay(ReasoningPart thought) {
        JsonNode stored =
                thought.format().equals(FORMAT) ? LenientJson.parse(thought.data()) : MissingNode.getInstance();
        if (!stored.path("block").isObject() || stored.path("prompt").asLong() != prompt) {
            return Optional.empty();
        }
        cover(thought);
        ObjectNode block = (ObjectNode) stored.path("block");
        return Optional.of(block.has("signature") ? block.put("thinking", thought.text()) : block);
    }

    /** {@code block} is a thinking block without its text, or a redacted one. */
    ReasoningPart keep(String text, JsonNode block) {
        return ReasoningPart.of(
                text,
                FORMAT,
                WireJson.object().put("prompt", prompt).set("block", block).toString());
    }
}
