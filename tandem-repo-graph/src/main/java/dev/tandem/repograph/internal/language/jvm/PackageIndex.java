package dev.tandem.repograph.internal.language.jvm;

import dev.tandem.repograph.SymbolKind;
import dev.tandem.repograph.internal.language.facts.Definition;
import dev.tandem.repograph.internal.language.facts.FileFacts;
import dev.tandem.repograph.internal.language.facts.Sources;
import dev.tandem.repograph.internal.language.resolve.Memo;
import dev.tandem.repograph.internal.language.resolve.Project;
import dev.tandem.repograph.internal.language.uses.ScopeKind;
import dev.tandem.repograph.internal.language.uses.Uses;
import dev.tandem.repograph.internal.text.DottedNames;
import dev.tandem.repograph.internal.text.RepoPaths;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Finds what a package declares under a name, decoding as few files as it can. A Java class is nearly always in the
 * file of its name, and otherwise in a folder named after its package; a Kotlin declaration may be anywhere.
 */
final class PackageIndex {
    private final Project project;
    private final Sources sources;
    private final Map<String, Definers> definers = new ConcurrentHashMap<>();

    /** A definition at the top level of a file; or, with no index, the class that holds a Kotlin file's functions. */
    record TopLevel(int file, int definition, SymbolKind kind) {
        boolean isType() {
            return ScopeKind.of(kind) == ScopeKind.TYPE || kind == SymbolKind.TYPE_ALIAS || kind == SymbolKind.MODULE;
        }
    }

    /** What a package declares under one name, each in the order of the files. */
    record Declared(List<TopLevel> types, List<TopLevel> others) {
        static final Declared NOTHING = new Declared(List.of(), List.of());
    }

    PackageIndex(Project project) {
        this.project = project;
        this.sources = project.sources();
    }

    Declared find(String packageName, String name, int fromFile) {
        Definers named = Memo.shared(definers, name, Definers::new);
        Declared found = named.likely.get(packageName);
        if (found == null && !named.othersByFolder.isEmpty()) {
            found = named.inFolder(DottedNames.lastPart(packageName)).get(packageName);
            if (found == null) {
                found = named.inFolder(folderName(fromFile)).get(packageName);
            }
        }
        return found == null ? Declared.NOTHING : found;
    }

    private String folderName(int file) {
        return RepoPaths.name(sources.folder(file));
    }

    /** The files that may define one name. */
    private final class Definers {
        private final String name;
        private final Map<String, Declared> likely;
        private final Map<String, List<Integer>> othersByFolder = new HashMap<>();
        private final Map<String, Map<String, Declared>> decodedOthers = new ConcurrentHashMap<>();

        Definers(String name) {
            this.name = name;
            int[] namesakes = sources.filesNamed(name + ".java");
            List<Integer> files = new ArrayList<>();
            for (int file : sources.filesDefining(name)) {
                if (Arrays.binarySearch(namesakes, file) >= 0
                        || JvmDialect.of(sources, file).hasTopLevelMembers()) {
                    files.add(file);
                } else if (project.contains(file)) {
                    othersByFolder
                            .computeIfAbsent(folderName(file), key -> new ArrayList<>())
                            .add(file);
                }
            }
            likely = byPackage(files);
            if (name.endsWith("Kt")) {
                for (int file : sources.filesNamed(name.substring(0, name.length() - 2) + ".kt")) {
                    add(likely, sources.facts(file), new TopLevel(file, -1, SymbolKind.MODULE));
                }
            }
        }

        Map<String, Declared> inFolder(String folderName) {
            List<Integer> files = othersByFolder.get(folderName);
            return files == null ? Map.of() : decodedOthers.computeIfAbsent(folderName, key -> byPackage(files));
        }

        private Map<String, Declared> byPackage(List<Integer> files) {
            Map<String, Declared> byPackage = new HashMap<>();
            for (int file : files) {
                FileFacts facts = sources.facts(file);
                List<Definition> definitions = facts.definitions();
                for (int index = 0; index < definitions.size(); index++) {
                    Definition definition = definitions.get(index);
                    if (definition.parent() == Definition.TOP_LEVEL
                            && definition.name().equals(name)) {
                        add(byPackage, facts, new TopLevel(file, index, definition.kind()));
                    }
                }
            }
            return byPackage;
        }

        private static void add(Map<String, Declared> byPackage, FileFacts facts, TopLevel found) {
            Declared declared = byPackage.computeIfAbsent(
                    Uses.namespaceOf(facts), key -> new Declared(new ArrayList<>(1), new ArrayList<>(0)));
            (found.isType() ? declared.types() : declared.others()).add(found);
        }
    }
}
