package dev.tandem.repograph.internal.language;

import dev.tandem.repograph.internal.language.base.Language;
import dev.tandem.repograph.internal.language.facts.Sources;
import dev.tandem.repograph.internal.language.resolve.CodeLinks;
import dev.tandem.repograph.internal.language.resolve.Link;
import dev.tandem.repograph.internal.language.resolve.LinkCollector;
import dev.tandem.repograph.internal.language.resolve.Project;
import dev.tandem.repograph.internal.language.resolve.Resolver;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Resolves the uses in one state of a repository. It is cheap to create, and reads only the files that a query needs. Answers depend on the {@link Sources} alone, never on the order of questions. Safe for many threads.
 */
public final class Linker implements CodeLinks {
    private static final long MAX_HELD_BYTES =
            Math.min(256L << 20, Runtime.getRuntime().maxMemory() / 8);

    /** A new resolver may read many files before its first answer, so it is kept for at least this many. */
    private static final int MIN_ANSWERS = 200;

    private record Family(Project project, Resolver resolver, AtomicInteger answers) {
        boolean holdsTooMuch() {
            return answers.incrementAndGet() > MIN_ANSWERS && project.heldBytes() > MAX_HELD_BYTES;
        }
    }

    private final Sources sources;
    private final Map<String, Language> languages;
    private final Map<String, Family> families = new ConcurrentHashMap<>();

    Linker(Sources sources, Map<String, Language> languages) {
        this.sources = sources;
        this.languages = languages;
    }

    @Override
    public List<Link> imports(int file) {
        LinkCollector links = new LinkCollector();
        resolver(sources.language(file)).ifPresent(resolver -> resolver.imports(file, links));
        return links.toList();
    }

    @Override
    public List<Link> uses(int file) {
        LinkCollector links = new LinkCollector();
        resolver(sources.language(file)).ifPresent(resolver -> resolver.uses(file, links));
        return links.toList();
    }

    /** The build files that could not be understood, each as {@code path: cause}, sorted. */
    public List<String> problems() {
        return IntStream.range(0, sources.size())
                .mapToObj(sources::language)
                .distinct()
                .flatMap(id -> resolver(id).stream())
                .distinct()
                .flatMap(resolver -> resolver.problems().stream())
                .distinct()
                .sorted()
                .toList();
    }

    private Optional<Resolver> resolver(String languageId) {
        return Optional.ofNullable(languages.get(languageId))
                .map(language -> families.compute(
                        language.family(),
                        (name, known) -> known == null || known.holdsTooMuch() ? start(language) : known))
                .map(Family::resolver);
    }

    private Family start(Language language) {
        Project project = project(language.family());
        return new Family(project, language.resolver(project), new AtomicInteger());
    }

    private Project project(String family) {
        return new Project(
                sources,
                languages.values().stream()
                        .filter(each -> each.family().equals(family))
                        .map(Language::id)
                        .collect(Collectors.toSet()));
    }
}
