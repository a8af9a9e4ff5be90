package dev.tandem.repograph.internal.language.resolve;

import dev.tandem.repograph.internal.language.facts.Sources;
import dev.tandem.repograph.internal.language.uses.Scope;
import dev.tandem.repograph.internal.language.uses.Uses;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** The files of one family of languages in one state of a repository, as its resolver sees them. */
public final class Project {
    private final Sources sources;
    private final Set<String> languageIds;
    private final Map<Integer, Uses> uses = new ConcurrentHashMap<>();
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
        return known != null ? known : uses.computeIfAbsent(file, key -> new Uses(key, sources.facts(key)));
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

    /** The folder that holds the file, with a trailing slash; empty at the root. */
    public String folder(int file) {
        String path = sources.path(file);
        return path.substring(0, path.lastIndexOf('/') + 1);
    }

    /** The folder around this one, written as {@link #folder} does; empty at the root. */
    public static String parent(String folder) {
        return folder.substring(0, folder.lastIndexOf('/', folder.length() - 2) + 1);
    }

    /** The file of this name in the folder or the nearest one above it, or {@link Sources#NO_FILE}. */
    public int nearest(String folder, String fileName) {
        for (String at = folder; ; at = parent(at)) {
            int file = sources.file(at + fileName);
            if (file != Sources.NO_FILE || at.isEmpty()) {
                return file;
            }
        }
    }
}
