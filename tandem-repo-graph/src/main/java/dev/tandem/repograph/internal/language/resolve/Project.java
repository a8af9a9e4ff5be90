package dev.tandem.repograph.internal.language.resolve;

import dev.tandem.repograph.internal.language.facts.FileFacts;
import dev.tandem.repograph.internal.language.facts.Sources;
import dev.tandem.repograph.internal.language.uses.Scope;
import dev.tandem.repograph.internal.language.uses.Uses;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.LongAdder;

/** The files of one family of languages in one state of a repository, as its resolver sees them. */
public final class Project {
    private static final int HELD_BYTES_PER_BYTE = 8;

    private final Sources sources;
    private final Set<String> languageIds;
    private final Map<Integer, Uses> uses = new ConcurrentHashMap<>();
    private final LongAdder heldBytes = new LongAdder();
    private final Map<String, List<Scope>> definitions = new ConcurrentHashMap<>();
    private final Map<String, Integer> definerCounts = new ConcurrentHashMap<>();

    public Project(Sources sources, Set<String> languageIds) {
        this.sources = sources;
        this.languageIds = languageIds;
    }

    /** Every file of the repository, whatever its language. */
    public Sources sources() {
        return sources;
    }

    public boolean contains(int file) {
        return languageIds.contains(sources.language(file));
    }

    public Uses uses(int file) {
        Uses known = uses.get(file);
        return known != null ? known : uses.computeIfAbsent(file, this::decode);
    }

    private Uses decode(int file) {
        FileFacts facts = sources.facts(file);
        heldBytes.add((long) HELD_BYTES_PER_BYTE * facts.uses().remaining());
        return new Uses(file, facts);
    }

    /** Roughly the memory that the visited files take. None is dropped, so {@code Linker} replaces the whole project. */
    public long heldBytes() {
        return heldBytes.sum();
    }

    /** The family's definitions of exactly this name, by file and then in source order. */
    public List<Scope> definitionsNamed(String name) {
        List<Scope> known = definitions.get(name);
        if (known == null) {
            known = new ArrayList<>();
            for (int file : sources.filesDefining(name)) {
                if (contains(file)) {
                    known.addAll(uses(file).definitionsNamed(name));
                }
            }
            definitions.putIfAbsent(name, known);
        }
        return known;
    }

    /** Whether more than so many files may define the name. This decodes no file. */
    public boolean isCommon(String name, int maxFiles) {
        return definerCounts.computeIfAbsent(name, key -> sources.filesDefining(key).length) > maxFiles;
    }

    public String folder(int file) {
        return sources.folder(file);
    }

    /** The family's files directly inside a folder, ascending. */
    public List<Integer> filesIn(String folder) {
        return Arrays.stream(sources.filesUnder(folder.isEmpty() ? "" : folder + "/"))
                .filter(file -> folder(file).equals(folder) && contains(file))
                .boxed()
                .toList();
    }
}
