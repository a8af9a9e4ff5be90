package dev.tandem.core.internal.frontmatter;

import java.util.List;

/** What a key holds. Scalars stay text, so {@code no} and {@code 1.10} are never turned into something else. */
sealed interface Value {
    record Nothing() implements Value {}

    record Text(String text) implements Value {}

    record Items(List<Field> items) implements Value {}

    record Entries(List<Field> entries) implements Value {}

    /** Text that YAML refused, with where and why. */
    record Malformed(String text, int line, String cause) implements Value {}
}
