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

/** Collects the links of one file. */
public final class LinkCollector {
    private final Set<Link> links = new LinkedHashSet<>();

    /** Links an import to a whole file. */
    public void addImport(Import written, int targetFile, Confidence confidence) {
        addImport(written, targetFile, Link.WHOLE_FILE, confidence);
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

    /** Links a use to a definition. An empty name stands for the target's own. */
    public void add(Site site, String name, Scope target, Confidence confidence) {
        if (target.isDefinition()) {
            links.add(new Link(
                    site.relation(),
                    site.from().definitionAround(),
                    site.line(),
                    name.isEmpty() ? target.name() : name,
                    target.file(),
                    target.definitionIndex(),
                    confidence));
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
