package dev.tandem.repograph.internal.language.framework;

import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The sorts of syntax that a rule can match, each with the way in which a rule writes it. */
enum Shape {
    ANNOTATION("@(\\w+)"),
    CALL("([\\w$]+)\\(\\)"),
    /** A string that is assigned to a name. */
    ASSIGNMENT("(\\w+)="),
    /** {@code environ["HOME"]}, or in JavaScript {@code process.env.HOME}. */
    INDEX("(\\w+)\\[]"),
    /** A value that a function returns. */
    RETURN("(return)"),
    /** The whole text of a template. */
    TEXT("(text)");

    private final Pattern written;

    Shape(String written) {
        this.written = Pattern.compile(written);
    }

    /** The name in a rule's pattern, if the pattern has this shape. */
    Optional<String> nameIn(String pattern) {
        Matcher matcher = written.matcher(pattern);
        return matcher.matches() ? Optional.of(matcher.group(1)) : Optional.empty();
    }
}
