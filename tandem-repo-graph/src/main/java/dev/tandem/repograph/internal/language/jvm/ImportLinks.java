package dev.tandem.repograph.internal.language.jvm;

import dev.tandem.repograph.Confidence;
import dev.tandem.repograph.internal.language.facts.Definition;
import dev.tandem.repograph.internal.language.facts.FileFacts;
import dev.tandem.repograph.internal.language.facts.Import;
import dev.tandem.repograph.internal.language.facts.Sources;
import dev.tandem.repograph.internal.language.jvm.PackageIndex.Declared;
import dev.tandem.repograph.internal.language.jvm.PackageIndex.TopLevel;
import dev.tandem.repograph.internal.language.layout.Nearness;
import dev.tandem.repograph.internal.language.resolve.LinkCollector;
import dev.tandem.repograph.internal.language.uses.Uses;
import dev.tandem.repograph.internal.text.DottedNames;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Leads one file's imports to files. An import of a whole package leads to those of its files that are used. */
final class ImportLinks {
    private static final String WILDCARD = ".*";

    private final PackageIndex packages;
    private final DuplicateClasses copies;
    private final int file;
    private final FileFacts facts;
    private final boolean importsMembers;
    private final LinkCollector links;
    private @Nullable List<String> unboundNames;

    ImportLinks(Sources sources, PackageIndex packages, DuplicateClasses copies, int file, LinkCollector links) {
        this.links = links;
        this.packages = packages;
        this.copies = copies;
        this.file = file;
        this.facts = sources.facts(file);
        importsMembers = JvmDialect.of(sources, file).hasTopLevelMembers();
    }

    void find() {
        facts.imports().forEach(this::resolve);
    }

    private void resolve(Import each) {
        boolean wildcard = each.target().endsWith(WILDCARD);
        String name = each.target().substring(0, each.target().length() - (wildcard ? WILDCARD.length() : 0));
        for (int start = name.indexOf('.') + 1; start > 0; ) {
            int dot = name.indexOf('.', start);
            String part = name.substring(start, dot < 0 ? name.length() : dot);
            boolean likely = DottedNames.isCapitalized(part) || (dot < 0 && !wildcard);
            if (likely && link(each, packages.find(name.substring(0, start - 1), part, file))) {
                return;
            }
            start = dot + 1;
        }
        if (wildcard) {
            unboundNames().forEach(used -> link(each, packages.find(name, used, file)));
        } else if (name.indexOf('.') < 0) {
            link(each, packages.find("", name, file));
        }
    }

    private boolean link(Import each, Declared declared) {
        if (!declared.types().isEmpty()) {
            DuplicateClasses.Choice choice = copies.choose(declared.types(), file);
            LinkCollector.choose(choice.best(), choice.confidence(), (copy, sure) -> add(each, copy, sure));
            return true;
        }
        if (!importsMembers) {
            return false;
        }
        // Overloads of a function may be spread over several files, and an import brings in all of them.
        Set<Integer> linked = new HashSet<>();
        for (TopLevel overload : Nearness.around(declared.others(), TopLevel::file, file)) {
            if (linked.add(overload.file())) {
                add(each, overload, Confidence.EXTRACTED);
            }
        }
        return !linked.isEmpty();
    }

    private void add(Import each, TopLevel target, Confidence confidence) {
        if (target.file() != file) {
            links.addImport(each, target.file(), target.definition(), confidence);
        }
    }

    /** The names in the file that neither it, another import nor its package accounts for. */
    private List<String> unboundNames() {
        if (unboundNames == null) {
            Set<String> bound = new HashSet<>();
            facts.definitions().stream().map(Definition::name).forEach(bound::add);
            facts.imports().forEach(each -> bound.add(DottedNames.lastPart(each.target())));
            Uses uses = new Uses(file, facts);
            unboundNames = uses.names().stream()
                    .filter(name -> (importsMembers || DottedNames.isCapitalized(name))
                            && !bound.contains(name)
                            && name.indexOf('.') < 0)
                    .filter(name ->
                            packages.find(uses.namespace(), name, file).types().isEmpty())
                    .toList();
        }
        return unboundNames;
    }
}
