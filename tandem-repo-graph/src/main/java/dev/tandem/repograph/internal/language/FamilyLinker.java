package dev.tandem.repograph.internal.language;

import dev.tandem.repograph.internal.language.base.Language;
import dev.tandem.repograph.internal.language.facts.Sources;
import dev.tandem.repograph.internal.language.resolve.Link;
import dev.tandem.repograph.internal.language.resolve.Project;
import dev.tandem.repograph.internal.language.resolve.Resolver;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;

/** Hands each question to the resolver of the file's family, which it makes on first use. */
final class FamilyLinker implements Linker {
    private final Sources sources;
    private final Map<String, Language> languages;
    private final Map<String, Resolver> resolvers = new ConcurrentHashMap<>();

    FamilyLinker(Sources sources, Map<String, Language> languages) {
        this.sources = sources;
        this.languages = languages;
    }

    @Override
    public List<Link> imports(int file) {
        return inSourceOrder(resolver(sources.language(file)).imports(file));
    }

    @Override
    public List<Link> uses(int file) {
        return inSourceOrder(resolver(sources.language(file)).uses(file));
    }

    /** A family that has no file is not started. */
    @Override
    public List<String> problems() {
        Set<String> present = new HashSet<>();
        for (int file = 0; file < sources.size(); file++) {
            present.add(sources.language(file));
        }
        Set<Resolver> asked = new HashSet<>();
        Set<String> problems = new TreeSet<>();
        for (String languageId : present) {
            Resolver resolver = resolver(languageId);
            if (asked.add(resolver)) {
                problems.addAll(resolver.problems());
            }
        }
        return List.copyOf(problems);
    }

    private static List<Link> inSourceOrder(List<Link> links) {
        List<Link> sorted = new ArrayList<>(new LinkedHashSet<>(links));
        sorted.sort(Comparator.comparingInt(Link::line));
        return Collections.unmodifiableList(sorted);
    }

    private Resolver resolver(String languageId) {
        Language language = languages.get(languageId);
        if (language == null) {
            return Resolver.NONE;
        }
        return resolvers.computeIfAbsent(language.family(), family -> {
            List<Language> members = languages.values().stream()
                    .filter(each -> each.family().equals(family))
                    .toList();
            Set<String> ids = members.stream().map(Language::id).collect(Collectors.toUnmodifiableSet());
            return members.get(0).resolver(new Project(sources, ids));
        });
    }
}
