package dev.tandem.repograph.internal.language.resolve;

import dev.tandem.repograph.Confidence;
import dev.tandem.repograph.Relation;
import dev.tandem.repograph.internal.language.facts.Import;
import dev.tandem.repograph.internal.language.uses.Scope;
import dev.tandem.repograph.internal.language.uses.Use;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.BiConsumer;

/**
 * Collects the links of one file, and holds the rule for ambiguity: where several targets are equally good, each gets an
 * {@link Confidence#AMBIGUOUS} link, unless there are too many.
 */
public final class LinkCollector {
    /** A longer list of equally good targets would tell a reader nothing, so none of them is linked. */
    public static final int MAX_CANDIDATES = 4;

    private final Set<Link> links = new LinkedHashSet<>();

    /** Links an import to the whole file that it means, or to the equally good candidates. */
    public void addImport(Import written, List<Integer> files, Confidence confidence) {
        choose(files, confidence, (file, sure) -> addImport(written, file, Link.WHOLE_FILE, sure));
    }

    /** Links an import to the definition that has this index in its file. */
    public void addImport(Import written, int targetFile, int definition, Confidence confidence) {
        links.add(new Link(
                Relation.IMPORTS,
                Link.WHOLE_FILE,
                written.line(),
                written.target(),
                targetFile,
                definition,
                confidence));
    }

    /** Links a use to the definition that it means, or to the equally good candidates. An empty name is the target's. */
    public void add(Site site, String name, List<Scope> candidates, Confidence confidence) {
        choose(
                candidates.stream().filter(Scope::isDefinition).distinct().toList(),
                confidence,
                (target, sure) -> links.add(new Link(
                        site.relation(),
                        site.from().definitionAround(),
                        site.line(),
                        name.isEmpty() ? target.name() : name,
                        target.file(),
                        target.definitionIndex(),
                        sure)));
    }

    /** Hands on the candidates that get a link, each with that link's confidence. */
    public static <T> void choose(List<T> candidates, Confidence confidence, BiConsumer<T, Confidence> link) {
        if (candidates.size() <= MAX_CANDIDATES) {
            candidates.forEach(each -> link.accept(each, candidates.size() > 1 ? Confidence.AMBIGUOUS : confidence));
        }
    }

    /** In the order of their lines, each once. */
    public List<Link> toList() {
        return links.stream().sorted(Comparator.comparingInt(Link::line)).toList();
    }

    /** Where a link starts. */
    public record Site(Relation relation, Scope from, int line) {
        public static Site of(Use use) {
            return new Site(use.relation(), use.scope(), use.line());
        }

        /** A definition itself, as for a method that overrides another. */
        public static Site of(Relation relation, Scope definition) {
            return new Site(relation, definition, definition.definition().line());
        }
    }
}
