package dev.tandem.providers;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.ServiceConfigurationError;
import java.util.ServiceLoader;
import java.util.Set;
import java.util.TreeMap;

/** The providers of one kind that some class loaders offer. The only caller of {@link ServiceLoader}. */
final class Catalog {
    /** ServiceLoader only makes a best effort to move past an error, so it may repeat one for ever. */
    private static final int MAX_FAILURES = 100;

    private final Class<? extends Provider> kind;
    private final Map<String, List<Provider>> byId = new TreeMap<>();
    private final Set<Class<?>> seen = new HashSet<>();
    private final Set<String> problems = new LinkedHashSet<>();

    Catalog(Class<? extends Provider> kind, List<ClassLoader> loaders) {
        this.kind = kind;
        // A kind that a host defines has no uses clause in this module.
        Catalog.class.getModule().addUses(kind);
        for (ClassLoader loader : loaders) {
            search(ServiceLoader.load(kind, loader).stream().iterator());
        }
    }

    private void search(Iterator<? extends ServiceLoader.Provider<? extends Provider>> candidates) {
        for (int failures = 0; failures < MAX_FAILURES; ) {
            String culprit = "A provider";
            try {
                if (!candidates.hasNext()) {
                    return;
                }
                ServiceLoader.Provider<? extends Provider> candidate = candidates.next();
                culprit = candidate.type().getName();
                if (seen.add(candidate.type())) {
                    add(candidate.get());
                }
            } catch (ServiceConfigurationError | LinkageError | RuntimeException e) {
                failures++;
                problems.add(culprit + " failed to load: " + describe(e));
            }
        }
    }

    private static String describe(Throwable failure) {
        String text = failure instanceof ServiceConfigurationError ? "" + failure.getMessage() : failure.toString();
        Throwable cause = failure.getCause();
        return cause == null ? text : text + " (" + cause + ")";
    }

    private void add(Provider provider) {
        String id = normalize(provider.id());
        if (id.isEmpty()) {
            throw new IllegalStateException("its id is blank");
        }
        byId.computeIfAbsent(id, unused -> new ArrayList<>()).add(provider);
    }

    private static String normalize(String id) {
        return id.strip().toLowerCase(Locale.ROOT);
    }

    Provider get(String id) {
        List<Provider> found = byId.getOrDefault(normalize(id), List.of());
        if (found.size() == 1) {
            return found.get(0);
        }
        if (found.isEmpty()) {
            throw new ProviderException("No %s has the id '%s'; found %s. Add its jar, or pass an instance instead.%s"
                    .formatted(
                            kind.getSimpleName(),
                            id,
                            ids(),
                            problems.isEmpty() ? "" : "\n" + String.join("\n", problems)));
        }
        List<String> classes =
                found.stream().map(provider -> provider.getClass().getName()).toList();
        throw new ProviderException("More than one %s has the id '%s': %s. Remove a jar, or pass an instance instead."
                .formatted(kind.getSimpleName(), id, classes));
    }

    List<String> ids() {
        return List.copyOf(byId.keySet());
    }

    List<String> problems() {
        return List.copyOf(problems);
    }
}
