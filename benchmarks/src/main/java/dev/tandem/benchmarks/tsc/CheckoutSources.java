package dev.tandem.benchmarks.tsc;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tandem.core.workspace.Entry;
import dev.tandem.core.workspace.TextFile;
import dev.tandem.core.workspace.Workspace;
import dev.tandem.repograph.language.Definition;
import dev.tandem.repograph.language.FactReader;
import dev.tandem.repograph.language.FileFacts;
import dev.tandem.repograph.language.Languages;
import dev.tandem.repograph.language.Sources;
import dev.tandem.repograph.language.UnparsableException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;

/** A checkout's files with their facts, read into memory without an index. */
final class CheckoutSources implements Sources {
    private static final int MAX_FILE_BYTES = 2 << 20;

    private final Workspace workspace;
    private final Languages languages;
    private final List<String> paths;
    private final List<FileFacts> facts = new ArrayList<>();
    private final Map<String, List<Integer>> byFileName = new HashMap<>();
    private final Map<String, List<Integer>> byDefinition = new HashMap<>();

    CheckoutSources(Workspace workspace, Languages languages) {
        this.workspace = workspace;
        this.languages = languages;
        paths = workspace.list().stream().map(Entry::path).sorted().toList();
        try (FactReader reader = languages.newReader()) {
            for (int file = 0; file < paths.size(); file++) {
                facts.add(languages.isCode(language(file)) ? read(reader, file) : FileFacts.NONE);
                add(byFileName, path(file).substring(path(file).lastIndexOf('/') + 1), file);
                for (Definition definition : facts(file).definitions()) {
                    add(byDefinition, definition.name().toLowerCase(Locale.ROOT), file);
                }
            }
        }
    }

    private FileFacts read(FactReader reader, int file) {
        try {
            return reader.read(language(file), bytes(file).orElse(new byte[0]));
        } catch (UnparsableException e) {
            System.out.println("Skipped " + path(file) + ": " + e.getMessage());
            return FileFacts.NONE;
        }
    }

    private Optional<byte[]> bytes(int file) {
        try {
            return TextFile.normalize(workspace.read(path(file), MAX_FILE_BYTES));
        } catch (IOException e) {
            return Optional.empty();
        }
    }

    private static void add(Map<String, List<Integer>> index, String key, int file) {
        List<Integer> files = index.computeIfAbsent(key, unused -> new ArrayList<>());
        if (files.isEmpty() || files.get(files.size() - 1) != file) {
            files.add(file);
        }
    }

    private static int[] find(Map<String, List<Integer>> index, String key) {
        return index.getOrDefault(key, List.of()).stream()
                .mapToInt(Integer::intValue)
                .toArray();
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
        return IntStream.range(0, size())
                .filter(file -> path(file).startsWith(pathPrefix))
                .toArray();
    }

    @Override
    public int[] filesNamed(String fileName) {
        return find(byFileName, fileName);
    }

    @Override
    public int[] filesDefining(String name) {
        return find(byDefinition, name.toLowerCase(Locale.ROOT));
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
        return bytes(file).map(utf8 -> new String(utf8, UTF_8));
    }
}
