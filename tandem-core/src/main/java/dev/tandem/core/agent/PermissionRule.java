package dev.tandem.core.agent;

import dev.tandem.core.agent.internal.NamePattern;
import java.util.Locale;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Allows, asks about or denies some calls of some tools. In its patterns {@code *} stands for any text. */
public final class PermissionRule {
    private final String tool;
    private final String argument;
    private final Permission permission;

    private PermissionRule(String tool, String argument, Permission permission) {
        this.tool = Objects.requireNonNull(tool, "tool");
        this.argument = Objects.requireNonNull(argument, "argument");
        this.permission = Objects.requireNonNull(permission, "permission");
    }

    public static PermissionRule of(String toolPattern, String argumentPattern, Permission permission) {
        return new PermissionRule(toolPattern, argumentPattern, permission);
    }

    public String toolPattern() {
        return tool;
    }

    /** A pattern for the call's command, path, skill or agent. {@code *} covers every call. */
    public String argumentPattern() {
        return argument;
    }

    public Permission permission() {
        return permission;
    }

    /** Whether the rule is about this tool, whatever the letter case and separators of its name. */
    public boolean coversTool(String name) {
        return NamePattern.matches(tool, name);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof PermissionRule that
                && tool.equals(that.tool)
                && argument.equals(that.argument)
                && permission == that.permission;
    }

    @Override
    public int hashCode() {
        return Objects.hash(tool, argument, permission);
    }

    @Override
    public String toString() {
        return "%s %s(%s)".formatted(permission.name().toLowerCase(Locale.ROOT), tool, argument);
    }
}
