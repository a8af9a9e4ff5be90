package dev.tandem.repograph.internal.language.provided;

import dev.tandem.repograph.Confidence;
import dev.tandem.repograph.internal.language.facts.Import;
import dev.tandem.repograph.internal.language.facts.Sources;
import dev.tandem.repograph.internal.language.resolve.LinkCollector;
import dev.tandem.repograph.internal.language.resolve.LinkCollector.Site;
import dev.tandem.repograph.internal.language.resolve.Project;
import dev.tandem.repograph.internal.language.resolve.Resolver;
import dev.tandem.repograph.internal.language.uses.Scope;
import dev.tandem.repograph.internal.language.uses.Use;
import dev.tandem.repograph.internal.language.uses.Uses;
import dev.tandem.repograph.spi.LanguageProvider;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Binds names without knowing the language's rules, so every use is a guess: the nearest enclosing scope that defines
 * the name, or else the imported files, or else any file of the language.
 */
record ProvidedResolver(Project project, LanguageProvider provider) implements Resolver {

    @Override
    public void imports(int file, LinkCollector links) {
        Sources sources = project.sources();
        for (Import each : sources.facts(file).imports()) {
            pathsOf(sources.path(file), each.target()).stream()
                    .map(path -> sources.file("", path))
                    .filter(target -> target != Sources.NO_FILE)
                    .findFirst()
                    .ifPresent(target -> links.addImport(each, List.of(target), Confidence.EXTRACTED));
        }
    }

    private List<String> pathsOf(String importingPath, String target) {
        try {
            return List.copyOf(provider.importedPaths(importingPath, target));
        } catch (RuntimeException e) {
            System.getLogger(ProvidedResolver.class.getName())
                    .log(System.Logger.Level.WARNING, provider.getClass().getName() + " failed on " + importingPath, e);
            return List.of();
        }
    }

    @Override
    public void uses(int file, LinkCollector links) {
        List<Uses> imported = importedFiles(file)
                .filter(project::contains)
                .mapToObj(project::uses)
                .toList();
        Map<String, List<Scope>> elsewhere = new HashMap<>();
        for (Use use : project.uses(file).all()) {
            String name = use.term().name();
            List<Scope> targets = List.of();
            for (Scope scope = use.scope(); scope != null && targets.isEmpty(); scope = scope.parent()) {
                targets = scope.definitions(name);
            }
            targets = targets.isEmpty() ? elsewhere.computeIfAbsent(name, key -> find(key, imported)) : targets;
            links.add(Site.of(use), name, targets, Confidence.INFERRED);
        }
    }

    private List<Scope> find(String name, List<Uses> imported) {
        List<Scope> found = imported.stream()
                .flatMap(each -> each.definitionsNamed(name).stream())
                .toList();
        return found.isEmpty() ? project.definitionsNamed(name) : found;
    }
}
