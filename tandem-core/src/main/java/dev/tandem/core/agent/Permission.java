package dev.tandem.core.agent;

/** What a {@link PermissionRule} says of a call, from the most lenient to the strictest. */
public enum Permission {
    ALLOW,
    ASK,
    DENY
}
