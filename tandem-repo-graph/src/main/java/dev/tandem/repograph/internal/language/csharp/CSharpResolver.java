package dev.tandem.repograph.internal.language.csharp;

import dev.tandem.repograph.Confidence;
import dev.tandem.repograph.Relation;
import dev.tandem.repograph.internal.language.facts.Import;
import dev.tandem.repograph.internal.language.resolve.LinkCollector;
import dev.tandem.repograph.internal.language.resolve.Project;
import dev.tandem.repograph.internal.language.systems.NameContext;
import dev.tandem.repograph.internal.language.systems.QualifiedNames;
import dev.tandem.repograph.internal.language.systems.SystemsEvaluator;
import dev.tandem.repograph.internal.language.systems.SystemsFlags;
import dev.tandem.repograph.internal.language.systems.SystemsResolver;
import dev.tandem.repograph.internal.language.uses.Op;
import dev.tandem.repograph.internal.language.uses.Scope;
import dev.tandem.repograph.internal.language.uses.Term;
import dev.tandem.repograph.internal.language.uses.Use;
import dev.tandem.repograph.internal.text.DottedNames;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/** Resolves C#'s using directives and uses. */
public final class CSharpResolver extends SystemsResolver {
    private static final int MAX_FILES_PER_TYPE = 8;

    final DotNetProjects projects;
    final QualifiedNames names;

    public CSharpResolver(Project project) {
        super(project, "csharp", new DotNetLibrary());
        projects = new DotNetProjects(project);
        names = new QualifiedNames(project);
    }

    /** A namespace has no file, so a directive leads to the files of those of its types that this file names. */
    @Override
    public void imports(int file, LinkCollector links) {
        Map<String, Import> directives = new HashMap<>();
        for (Import directive : project.sources().facts(file).imports()) {
            String target = directive.target();
            directives.putIfAbsent(target, directive);
            String last = DottedNames.lastPart(target);
            link(file, directive, names.in(DottedNames.withoutLastPart(target), last), links);
        }
        for (String name : directives.isEmpty() ? Set.<String>of() : mentions(file)) {
            Map<String, QualifiedNames.Namesakes> byPath = names.named(name);
            for (String path :
                    new TreeSet<>(byPath.size() < directives.size() ? byPath.keySet() : directives.keySet())) {
                Import directive = directives.get(path);
                if (directive != null) {
                    link(file, directive, names.in(path, name), links);
                }
            }
        }
    }

    private Set<String> mentions(int file) {
        Set<String> mentions = new LinkedHashSet<>();
        for (Use use : project.uses(file).all()) {
            Term term = use.term();
            while (use.relation() != Relation.CALLS && (term.op() == Op.GENERIC || term.op() == Op.SPECIAL)) {
                term = term.operand(0);
            }
            if (term.op() == Op.NAME || term.op() == Op.TYPE_NAME) {
                mentions.add(term.name());
            }
        }
        return mentions;
    }

    private static void link(int file, Import directive, QualifiedNames.Namesakes namesakes, LinkCollector links) {
        List<Scope> types = namesakes.shared();
        if (types.size() > MAX_FILES_PER_TYPE) {
            return;
        }
        List<Integer> files = types.stream()
                .filter(type -> NameContext.TYPE.prefers(type) && type.file() != file)
                .map(Scope::file)
                .distinct()
                .toList();
        if (types.stream().allMatch(each -> each.has(SystemsFlags.PARTIAL))) {
            files.forEach(part -> links.addImport(directive, List.of(part), Confidence.EXTRACTED));
        } else {
            links.addImport(directive, files, types.size() == 1 ? Confidence.EXTRACTED : Confidence.AMBIGUOUS);
        }
    }

    @Override
    protected SystemsEvaluator evaluator(int file, LinkCollector links) {
        return new CSharpEvaluator(this, file, links);
    }
}
