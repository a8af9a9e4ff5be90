package dev.tandem.core.internal.frontmatter;

import java.util.List;

/** What a key holds. Scalars stay text, so {@code no} and {@code 1.10} are never turned into something else. */
sealed interface FieldValue {
    record Nothing() implements FieldValue {}

    record Text(String text) implements FieldValue {}

    record Items(List<Field> items) implements FieldValue {}

    record Entries(List<Field> entries) implements FieldValue {}

    /** Text that YAML refused, with where and why. */
    record Malformed(String text, int line, String cause) implements FieldValue {}
}
