package dev.tandem.core.message;

import dev.tandem.core.internal.storage.StoredJson;
import dev.tandem.core.message.internal.MessageJson;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * One immutable entry of a conversation, in no provider's format. Messages with the same role and parts are equal: a
 * message's position and time belong to the session that holds it.
 */
public final class Message {
    private final Role role;
    private final List<Part> parts;

    /** Kept, because windows look up every message's token count on every turn. */
    private final int hash;

    private Message(Role role, List<? extends Part> parts) {
        this.role = Objects.requireNonNull(role, "role");
        this.parts = List.copyOf(parts);
        for (Part part : this.parts) {
            if (!mayHold(role, part)) {
                throw new IllegalArgumentException("A message with the role %s cannot hold a %s"
                        .formatted(role, part.getClass().getSimpleName()));
            }
        }
        this.hash = 31 * role.name().hashCode() + this.parts.hashCode();
    }

    private static boolean mayHold(Role role, Part part) {
        return switch (role) {
            case USER -> part instanceof TextPart || part instanceof ImagePart;
            case ASSISTANT -> part instanceof TextPart || part instanceof ToolCallPart || part instanceof ReasoningPart;
            case TOOL -> part instanceof ToolResultPart;
        };
    }

    /**
     * A message of any parts, or none.
     *
     * @throws IllegalArgumentException if a part does not suit the {@link Role}
     */
    public static Message of(Role role, List<? extends Part> parts) {
        return new Message(role, parts);
    }

    public static Message user(String text) {
        return user(TextPart.of(text));
    }

    public static Message user(Part... parts) {
        return new Message(Role.USER, List.of(parts));
    }

    public static Message assistant(String text) {
        return assistant(TextPart.of(text));
    }

    public static Message assistant(Part... parts) {
        return new Message(Role.ASSISTANT, List.of(parts));
    }

    public static Message tool(ToolResultPart... results) {
        return new Message(Role.TOOL, List.of(results));
    }

    /**
     * Reads what {@link #toJson} wrote, in this release or an earlier one.
     *
     * @throws IllegalArgumentException saying why, if the text is not a message
     */
    public static Message fromJson(String json) {
        try {
            return StoredJson.bind(StoredJson.read(json), MessageJson.class).toMessage();
        } catch (IllegalArgumentException e) {
            throw new IllegalArgumentException("Cannot read the message: " + e.getMessage(), e);
        }
    }

    /** One line of JSON with the {@code role} and {@code parts}, as session logs store them. Nothing is lost. */
    public String toJson() {
        return StoredJson.write(MessageJson.of(this));
    }

    public Role role() {
        return role;
    }

    public List<Part> parts() {
        return parts;
    }

    /** The text parts, with a line break between each two. Empty if there are none. */
    public String text() {
        if (parts.size() == 1 && parts.get(0) instanceof TextPart only) {
            return only.text();
        }
        return String.join(
                "\n", partsOf(TextPart.class).stream().map(TextPart::text).toList());
    }

    public List<ToolCallPart> toolCalls() {
        return partsOf(ToolCallPart.class);
    }

    public List<ToolResultPart> toolResults() {
        return partsOf(ToolResultPart.class);
    }

    private <T extends Part> List<T> partsOf(Class<T> kind) {
        List<T> found = new ArrayList<>();
        for (Part part : parts) {
            if (kind.isInstance(part)) {
                found.add(kind.cast(part));
            }
        }
        return List.copyOf(found);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Message that && hash == that.hash && role == that.role && parts.equals(that.parts);
    }

    @Override
    public int hashCode() {
        return hash;
    }

    @Override
    public String toString() {
        return role + " " + parts;
    }
}
