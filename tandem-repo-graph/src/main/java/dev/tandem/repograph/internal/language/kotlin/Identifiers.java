package dev.tandem.repograph.internal.language.kotlin;

import dev.tandem.repograph.internal.syntax.Node;
import java.util.stream.Collectors;

/** Kotlin's identifiers, which may stand in backticks. */
final class Identifiers {
    private Identifiers() {}

    static String of(Node identifier) {
        String text = identifier.text();
        return text.length() > 2 && text.charAt(0) == '`' ? text.substring(1, text.length() - 1) : text;
    }

    static String dotted(Node identifier) {
        return identifier.children().stream().map(Identifiers::of).collect(Collectors.joining("."));
    }
}
