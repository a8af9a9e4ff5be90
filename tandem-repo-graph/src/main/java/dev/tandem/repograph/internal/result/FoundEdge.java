package dev.tandem.repograph.internal.result;

import dev.tandem.repograph.Confidence;
import dev.tandem.repograph.Edge;
import dev.tandem.repograph.Relation;
import dev.tandem.repograph.internal.language.facts.Definition;
import dev.tandem.repograph.internal.language.facts.Reference;
import dev.tandem.repograph.internal.language.facts.Sources;
import dev.tandem.repograph.internal.language.jvm.Accessors;
import dev.tandem.repograph.internal.language.resolve.Link;
import java.util.Optional;
import java.util.OptionalInt;

public record FoundEdge(
        String source,
        Optional<String> sourceSymbol,
        int line,
        Relation relation,
        String target,
        Optional<String> targetSymbol,
        Optional<String> targetFile,
        OptionalInt targetLine,
        Optional<String> through,
        Confidence confidence)
        implements Edge {

    public static FoundEdge of(Sources sources, int file, Link link) {
        return of(sources, file, link, Optional.empty());
    }

    public static FoundEdge of(Sources sources, int file, Link link, Optional<String> through) {
        Optional<Definition> target = definition(sources, link.targetFile(), link.target());
        Optional<String> implied = target.flatMap(found -> Accessors.called(sources, link, found));
        return new FoundEdge(
                sources.path(file),
                definition(sources, file, link.from()).map(Definition::qualifiedName),
                link.line(),
                link.relation(),
                link.relation() == Relation.IMPORTS || implied.isPresent()
                        ? link.name()
                        : target.map(Definition::name).orElse(link.name()),
                implied.or(() -> target.map(Definition::qualifiedName)),
                Optional.of(sources.path(link.targetFile())),
                target.isPresent() ? OptionalInt.of(target.get().line()) : OptionalInt.empty(),
                through,
                link.confidence());
    }

    /** An edge to text that is neither a file nor a symbol: a key, a heading, or an import from outside. */
    public static FoundEdge toText(String source, int line, Relation relation, String text) {
        return new FoundEdge(
                source,
                Optional.empty(),
                line,
                relation,
                text,
                Optional.empty(),
                Optional.empty(),
                OptionalInt.empty(),
                Optional.empty(),
                Confidence.EXTRACTED);
    }

    /** An edge to a name that a framework looks up, wherever that is defined. */
    public static FoundEdge toText(Sources sources, int file, Reference reference) {
        return new FoundEdge(
                sources.path(file),
                definition(sources, file, reference.holder()).map(Definition::qualifiedName),
                reference.line(),
                Relation.REFERENCES,
                (reference.kind() == Reference.Kind.ANNOTATION ? "@" : "") + reference.name(),
                Optional.empty(),
                Optional.empty(),
                OptionalInt.empty(),
                Optional.empty(),
                Confidence.EXTRACTED);
    }

    private static Optional<Definition> definition(Sources sources, int file, int index) {
        return index == Link.WHOLE_FILE ? Optional.empty() : Optional.of(sources.definition(file, index));
    }
}
