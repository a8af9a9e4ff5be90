package dev.tandem.core.agent;

import dev.tandem.core.internal.frontmatter.Field;
import dev.tandem.core.internal.frontmatter.FrontMatter;
import dev.tandem.core.internal.frontmatter.FrontMatterException;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The keys of an agent's file, each with the spellings that products give it. */
enum AgentKey {
    NAME("name"),
    DESCRIPTION("description"),
    PROMPT("prompt"),
    MODE("mode"),
    MODEL("model"),
    TEMPERATURE("temperature"),
    STEPS("steps", "maxSteps", "maxTurns"),
    HIDDEN("hidden"),
    DISABLE("disable", "disabled"),
    USER_INVOCABLE("user-invocable", "user-invokable"),
    DISABLE_MODEL_INVOCATION("disable-model-invocation"),
    SKILLS("skills"),
    AGENTS("agents"),
    TOOLS("tools", "allowed-tools"),
    DISALLOWED_TOOLS("disallowedTools", "deniedTools"),
    PERMISSION("permission", "permissions"),
    PERMISSION_MODE("permissionMode"),
    READ_ONLY("readonly");

    /** The keys whose loss would give an agent more tools. */
    static final List<AgentKey> RESTRICTING = List.of(TOOLS, DISALLOWED_TOOLS, PERMISSION, PERMISSION_MODE, READ_ONLY);

    /** Keys of other products that mean nothing here. Knowing them keeps them out of a description before them. */
    static final Set<String> FOREIGN = Set.of(
            "agent",
            "argumenthint",
            "color",
            "handoffs",
            "hooks",
            "mcpservers",
            "metadata",
            "target",
            "topp",
            "variant");

    static final Set<String> ALL_SPELLINGS = Stream.concat(
                    FOREIGN.stream(), Arrays.stream(values()).flatMap(key -> key.spellings().stream()))
            .map(FrontMatter::fold)
            .collect(Collectors.toUnmodifiableSet());

    private final String spellings;

    interface Reader {
        void read(Field field) throws FrontMatterException;
    }

    AgentKey(String... spellings) {
        this.spellings = String.join(" ", spellings);
    }

    /** The usual one first. */
    List<String> spellings() {
        return List.of(spellings.split(" "));
    }

    boolean isSpelt(String key) {
        return spellings().stream().map(FrontMatter::fold).anyMatch(FrontMatter.fold(key)::equals);
    }

    /** The key's field, unless it is absent or has no value. */
    Optional<Field> in(FrontMatter file) throws FrontMatterException {
        List<Field> found = file.fields().stream()
                .filter(field -> isSpelt(field.key()) && !field.isEmpty())
                .toList();
        if (found.size() > 1) {
            throw found.get(1)
                    .error("'%s' and '%s' mean the same; keep one"
                            .formatted(found.get(0).key(), found.get(1).key()));
        }
        return found.stream().findFirst();
    }

    void read(FrontMatter file, Reader reader) throws FrontMatterException {
        Optional<Field> field = in(file);
        if (field.isPresent()) {
            reader.read(field.get());
        }
    }
}
