package dev.tandem.core.agent;

import dev.tandem.core.internal.frontmatter.FrontMatter;
import dev.tandem.core.internal.frontmatter.FrontMatter.Warning;
import dev.tandem.core.internal.frontmatter.FrontMatterException;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** How a kind of file becomes an agent or a skill. */
interface DocumentFormat<T> {
    /** The name that a file has unless it gives another, or empty if it is not of this kind. */
    Optional<String> nameOf(String slashSeparatedPath);

    /** For a format whose files are known by a pattern, in which the first group is the name. */
    static Optional<String> nameBy(Pattern pattern, String path) {
        Matcher parts = pattern.matcher(path);
        return parts.matches() ? Optional.of(parts.group(1)) : Optional.empty();
    }

    Set<String> keys();

    /** Empty if the file turns its name off. */
    Optional<T> read(String name, FrontMatter file, Document document, List<Warning> warnings)
            throws FrontMatterException;
}
