package dev.tandem.repograph.internal.language.framework;

import dev.tandem.core.internal.workspace.TextFile;
import dev.tandem.repograph.internal.language.facts.Reference;
import dev.tandem.repograph.internal.text.Lazy;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.URL;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import java.util.regex.Matcher;

/** The host's rules, and after them the bundled ones. Immutable. */
public final class FrameworkRules {
    private static final String HOST_RULES = "META-INF/tandem/frameworks.rules";

    private final List<String> texts = new ArrayList<>();
    private final List<Lazy<RuleFile>> files = new ArrayList<>();
    private final Map<String, ForLanguage> byLanguage = new ConcurrentHashMap<>();

    /** The rules of one language. */
    record ForLanguage(Map<Shape, Map<String, List<Rule>>> byShape) {
        List<Rule> of(Shape shape, String name) {
            return byShape.getOrDefault(shape, Map.of()).getOrDefault(name, List.of());
        }

        boolean has(Shape shape) {
            return byShape.containsKey(shape);
        }
    }

    /** @throws IllegalStateException if one of the loader's rule files is wrong */
    public FrameworkRules(ClassLoader loader, Predicate<String> isLanguage) {
        try {
            for (URL url : Collections.list(loader.getResources(HOST_RULES))) {
                // A host learns of a mistake at once. The bundled rules are parsed only when they are needed.
                RuleFile unused = add(url, isLanguage).get();
            }
            add(Objects.requireNonNull(FrameworkRules.class.getResource("bundled.rules")), isLanguage);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private Lazy<RuleFile> add(URL url, Predicate<String> isLanguage) throws IOException {
        try (InputStream in = url.openStream()) {
            String text = TextFile.decode(in.readAllBytes())
                    .orElseThrow(() -> new IllegalStateException(url + " is not text"))
                    .text();
            Lazy<RuleFile> file = new Lazy<>(() -> new RuleFile(url.toString(), text, isLanguage));
            texts.add(text);
            files.add(file);
            return file;
        }
    }

    /** A text that changes whenever a rule does. */
    public String fingerprint() {
        return String.join("\n", texts);
    }

    ForLanguage of(String language) {
        return byLanguage.computeIfAbsent(language, id -> {
            Map<Shape, Map<String, List<Rule>>> byShape = new EnumMap<>(Shape.class);
            files.stream()
                    .flatMap(file -> file.get().entries.stream())
                    .filter(entry -> entry.language().equals(id))
                    .forEach(entry -> byShape.computeIfAbsent(entry.shape(), any -> new HashMap<>())
                            .computeIfAbsent(entry.name(), any -> new ArrayList<>())
                            .add(entry.rule()));
            return new ForLanguage(byShape);
        });
    }

    /** The part of the path after the first pattern that says that such a file holds names of this kind. */
    public Optional<String> afterPlace(Reference.Kind kind, String path) {
        return files.stream()
                .flatMap(file -> file.get().places.stream())
                .filter(place -> place.kind() == kind)
                .map(place -> place.path().matcher(path))
                .filter(Matcher::find)
                .findFirst()
                .map(found -> path.substring(found.end()));
    }
}
