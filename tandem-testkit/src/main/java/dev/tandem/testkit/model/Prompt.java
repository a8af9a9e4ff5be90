package dev.tandem.testkit.model;

import static dev.tandem.testkit.model.Rejection.require;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tandem.core.message.ImagePart;
import dev.tandem.core.message.Message;
import dev.tandem.core.message.Part;
import dev.tandem.core.message.ReasoningPart;
import dev.tandem.core.message.Role;
import dev.tandem.core.message.TextPart;
import dev.tandem.core.message.ToolCallPart;
import dev.tandem.core.message.ToolResultPart;
import dev.tandem.core.model.ModelRequest;
import dev.tandem.core.tool.ToolSpec;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.ToIntFunction;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A request as it is read, block by block: its neutral form, its tokens, and the rules that all three APIs share. */
final class Prompt {
    /** Everything up to the end of one block. */
    record Prefix(long hash, int tokens) {}

    private static final Pattern TOOL_NAME = Pattern.compile("[a-zA-Z0-9_-]{1,64}");
    private static final int BLOCK_TOKENS = 3;
    private static final int IMAGE_TOKENS = 800;
    private static final long HASH_MULTIPLIER = 0x9E3779B97F4A7C15L;

    /** The prefixes that end at each block, and the indexes of those that the client wants cached. */
    final List<Prefix> prefixes = new ArrayList<>(List.of(new Prefix(0, 0)));

    final List<Integer> breakpoints = new ArrayList<>();
    long maxOutputTokens;

    private final ToIntFunction<String> counter;
    private final Set<VendorRule> vendorRules;
    private final List<String> system = new ArrayList<>();
    private final List<ToolSpec> tools = new ArrayList<>();
    private final List<Message> messages = new ArrayList<>();
    private final List<Part> parts = new ArrayList<>();
    private final Set<String> callIds = new HashSet<>();
    private final Set<String> unanswered = new LinkedHashSet<>();
    private Role role = Role.USER;

    Prompt(ToIntFunction<String> counter, Set<VendorRule> vendorRules) {
        this.counter = counter;
        this.vendorRules = vendorRules;
    }

    boolean enforces(VendorRule rule) {
        return vendorRules.contains(rule);
    }

    Prefix prefix() {
        return prefixes.get(prefixes.size() - 1);
    }

    void markBreakpoint() {
        breakpoints.add(prefixes.size() - 1);
    }

    void addTool(String name, String description, JsonNode schema) {
        require(TOOL_NAME.matcher(name).matches(), "A tool's name must match " + TOOL_NAME, name);
        require(tools.stream().noneMatch(tool -> tool.name().equals(name)), "Tool names must be unique", name);
        if (enforces(VendorRule.PLAIN_SCHEMAS)) {
            require(
                    Stream.of("oneOf", "allOf", "anyOf").noneMatch(schema::has),
                    "A schema must not have oneOf, allOf or anyOf at the top level",
                    name);
            require(schema.path("properties").isObject(), "An object schema is missing properties", name);
        }
        ToolSpec tool = ToolSpec.of(name, description, schema.toString());
        tools.add(tool);
        extend(tool.hashCode(), counter.applyAsInt(name + description + tool.inputSchema()));
    }

    void addSystem(String text) {
        system.add(text);
        extend(text.hashCode(), counter.applyAsInt(text));
    }

    void add(Role from, Part part) {
        if (part instanceof ToolResultPart result) {
            require(unanswered.remove(result.callId()), "A tool result has no call just before it", result.callId());
        } else if (from != Role.ASSISTANT || role != Role.ASSISTANT) {
            requireAnswered();
        }
        if (part instanceof ToolCallPart call) {
            require(TOOL_NAME.matcher(call.name()).matches(), "A called tool's name must match " + TOOL_NAME, call);
            require(!call.id().isEmpty() && callIds.add(call.id()), "Tool call ids must be unique", call);
            unanswered.add(call.id());
        }
        if (from != role) {
            endMessage();
        }
        role = from;
        parts.add(part);
        extend(31L * from.name().hashCode() + part.hashCode(), tokens(part));
    }

    /** An image given as a {@code data:} URL. */
    void addImage(String url) {
        int comma = url.indexOf(";base64,");
        require(url.startsWith("data:") && comma > 0, "Expected a base64 data URL", "image");
        addImage(url.substring("data:".length(), comma), url.substring(comma + ";base64,".length()));
    }

    void addImage(String mediaType, String base64) {
        try {
            add(Role.USER, ImagePart.of(mediaType, Base64.getDecoder().decode(base64)));
        } catch (IllegalArgumentException e) {
            throw new Rejection("Invalid image: " + e.getMessage());
        }
    }

    void requireAnswered() {
        require(unanswered.isEmpty(), "Tool calls must be followed at once by their results", unanswered);
    }

    void endMessage() {
        if (!parts.isEmpty()) {
            messages.add(Message.of(role, parts));
            parts.clear();
        }
    }

    ModelRequest finish() {
        requireAnswered();
        endMessage();
        require(!messages.isEmpty(), "At least one message is required", "none");
        if (enforces(VendorRule.ALTERNATING_ROLES)) {
            requireAlternatingRoles();
        }
        return ModelRequest.of(String.join("\n", system), messages).withTools(tools);
    }

    private void requireAlternatingRoles() {
        Role expected = Role.USER;
        for (Message message : messages) {
            if (message.role() != Role.TOOL && message.toolCalls().isEmpty()) {
                require(message.role() == expected, "Conversation roles must alternate", message.role());
                expected = expected == Role.USER ? Role.ASSISTANT : Role.USER;
            }
        }
    }

    int tokens(Part part) {
        if (part instanceof TextPart text) {
            return counter.applyAsInt(text.text());
        } else if (part instanceof ToolCallPart call) {
            return counter.applyAsInt(call.name() + call.argumentsJson());
        } else if (part instanceof ToolResultPart result) {
            return counter.applyAsInt(result.output());
        }
        return part instanceof ReasoningPart reasoning ? counter.applyAsInt(reasoning.text()) : IMAGE_TOKENS;
    }

    private void extend(long hash, int tokens) {
        Prefix before = prefix();
        prefixes.add(new Prefix((before.hash() + hash) * HASH_MULTIPLIER, before.tokens() + BLOCK_TOKENS + tokens));
    }
}
