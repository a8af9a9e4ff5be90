package dev.tandem.repograph.internal.language.resolve;

import java.util.List;
import java.util.stream.IntStream;

/** Links the files of one family of languages. Safe for many threads; no answer depends on the order of questions. */
public interface Resolver {
    void imports(int file, LinkCollector links);

    /** Calls, references and supertypes. */
    void uses(int file, LinkCollector links);

    /** Reads every build file of the family, and gives {@code path: cause} for each that is broken. */
    default List<String> problems() {
        return List.of();
    }

    /** The files that a file imports, each once. */
    default IntStream importedFiles(int file) {
        LinkCollector links = new LinkCollector();
        imports(file, links);
        return links.toList().stream().mapToInt(Link::targetFile).distinct();
    }
}
