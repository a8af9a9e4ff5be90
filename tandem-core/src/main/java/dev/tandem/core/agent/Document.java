package dev.tandem.core.agent;

import dev.tandem.core.internal.frontmatter.FrontMatterException;
import java.nio.file.Path;
import java.util.Optional;

/** A file, resource or string that may define an agent or a skill, with the name that it has by default. */
record Document(String source, String name, Optional<Path> file, Content content) {
    interface Content {
        String text() throws FrontMatterException;
    }

    static Document of(String name, String text) {
        return new Document(name, name, Optional.empty(), () -> text);
    }

    /** Stands for a place that could not be searched, so that it is reported as a broken file is. */
    static Document unreadable(String source, String cause) {
        return new Document(source, source, Optional.empty(), () -> {
            throw new FrontMatterException(1, cause);
        });
    }
}
