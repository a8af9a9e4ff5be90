package dev.tandem.repograph.internal.language;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tandem.repograph.internal.language.facts.Definition;
import dev.tandem.repograph.internal.language.facts.FactsCodec;
import dev.tandem.repograph.internal.language.facts.FileFacts;
import dev.tandem.repograph.internal.language.facts.Sources;
import dev.tandem.repograph.internal.syntax.UnparsableException;
import java.lang.reflect.Proxy;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;

/** Files held in memory. Their facts have been through the codec, as those of a stored index have. */
public final class MemorySources implements Sources {
    public static final Languages LANGUAGES = Languages.load(MemorySources.class.getClassLoader());

    private final List<String> paths;
    private final Map<String, String> texts;
    private final List<FileFacts> facts = new ArrayList<>();
    private final Map<String, Set<Integer>> definers = new HashMap<>();
    private final Map<String, Set<Integer>> names = new HashMap<>();
    private final Languages languages;

    public MemorySources(Languages languages, Map<String, String> textsByPath) {
        this.languages = languages;
        texts = textsByPath;
        paths = textsByPath.keySet().stream().sorted().toList();
        try (FactReader reader = languages.newReader()) {
            for (int file = 0; file < paths.size(); file++) {
                String path = paths.get(file);
                FileFacts read = reader.read(language(file), texts.get(path).getBytes(UTF_8));
                facts.add(FactsCodec.decode(ByteBuffer.wrap(FactsCodec.encode(read))));
                names.computeIfAbsent(path.substring(path.lastIndexOf('/') + 1), key -> new TreeSet<>())
                        .add(file);
                for (Definition definition : read.definitions()) {
                    definers.computeIfAbsent(definition.name().toLowerCase(Locale.ROOT), key -> new TreeSet<>())
                            .add(file);
                }
            }
        } catch (UnparsableException e) {
            throw new AssertionError(paths.get(facts.size()) + " was refused", e);
        }
    }

    /** Counts each question, and each file in an answer, as a measure of a resolver's work. */
    public static Sources counting(Sources sources, AtomicLong work) {
        return (Sources) Proxy.newProxyInstance(
                Sources.class.getClassLoader(), new Class<?>[] {Sources.class}, (proxy, method, arguments) -> {
                    Object answer = method.invoke(sources, arguments);
                    work.addAndGet(answer instanceof int[] files ? 1 + files.length : 1);
                    return answer;
                });
    }

    @Override
    public int size() {
        return paths.size();
    }

    @Override
    public String path(int file) {
        return paths.get(file);
    }

    @Override
    public int file(String path) {
        return Math.max(NO_FILE, Collections.binarySearch(paths, path));
    }

    @Override
    public int[] filesUnder(String pathPrefix) {
        int found = Collections.binarySearch(paths, pathPrefix);
        return IntStream.range(found < 0 ? -found - 1 : found, size())
                .takeWhile(file -> path(file).startsWith(pathPrefix))
                .toArray();
    }

    @Override
    public int[] filesNamed(String fileName) {
        return toArray(names.getOrDefault(fileName, Set.of()));
    }

    @Override
    public int[] filesDefining(String name) {
        return toArray(definers.getOrDefault(name.toLowerCase(Locale.ROOT), Set.of()));
    }

    private static int[] toArray(Set<Integer> files) {
        return files.stream().mapToInt(Integer::intValue).toArray();
    }

    @Override
    public String language(int file) {
        return languages.idFor(path(file));
    }

    @Override
    public FileFacts facts(int file) {
        return facts.get(file);
    }

    @Override
    public Optional<String> text(int file) {
        return Optional.of(texts.get(path(file)));
    }
}
