package dev.tandem.repograph.internal.language.go;

import dev.tandem.repograph.Confidence;
import dev.tandem.repograph.internal.language.resolve.Project;
import dev.tandem.repograph.internal.language.uses.Entry;
import dev.tandem.repograph.internal.language.uses.EntryKind;
import dev.tandem.repograph.internal.language.uses.Uses;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;

/** The repository's Go packages, and which of them each file imports under which name. Safe for many threads. */
final class GoPackages {
    private final Project project;
    private final GoModules modules;

    private final Map<String, Map<String, GoPackage>> packagesByFolder = new ConcurrentHashMap<>();
    private final Map<String, Optional<GoPackage>> importable = new ConcurrentHashMap<>();
    private final Map<Integer, Map<String, List<Imported>>> importsByFile = new ConcurrentHashMap<>();

    /** An import that leads to a package of the repository. */
    record Imported(String path, String localName, GoPackage target, Confidence confidence) {}

    GoPackages(Project project, GoModules modules) {
        this.project = project;
        this.modules = modules;
    }

    GoPackage of(int file) {
        return Objects.requireNonNull(
                in(project.folder(file)).get(project.uses(file).namespace()));
    }

    boolean isTest(int file) {
        return project.sources().path(file).endsWith("_test.go");
    }

    /** By the name that the file knows each by, which is {@code .} or {@code _} for some. */
    Map<String, List<Imported>> imports(int file) {
        return importsByFile.computeIfAbsent(file, key -> {
            Map<String, List<Imported>> imports = new LinkedHashMap<>();
            for (Entry entry : project.uses(file).fileScope().entries()) {
                if (entry.kind() == EntryKind.IMPORT) {
                    resolve(file, entry)
                            .ifPresent(found -> imports.computeIfAbsent(found.localName(), name -> new ArrayList<>(1))
                                    .add(found));
                }
            }
            return imports;
        });
    }

    private Optional<Imported> resolve(int file, Entry entry) {
        String path = entry.term().name();
        for (GoModules.Place place : modules.places(project.folder(file), path)) {
            GoPackage target =
                    importable.computeIfAbsent(place.folder(), this::library).orElse(null);
            if (target != null) {
                String name = entry.name().isEmpty() ? target.name() : entry.name();
                return Optional.of(new Imported(path, name, target, place.confidence()));
            }
        }
        return Optional.empty();
    }

    /** A folder may also hold external tests, and programs that are left out of the build. */
    private Optional<GoPackage> library(String folder) {
        return in(folder).values().stream()
                .filter(each -> !each.files().stream().allMatch(this::isTest))
                .max(Comparator.comparing((GoPackage each) -> !each.name().equals("main"))
                        .thenComparingInt(each -> each.files().size()));
    }

    private Map<String, GoPackage> in(String folder) {
        return packagesByFolder.computeIfAbsent(folder, key -> {
            Map<String, List<Integer>> files = new TreeMap<>();
            for (int file : project.filesIn(folder)) {
                files.computeIfAbsent(Uses.namespaceOf(project.sources().facts(file)), name -> new ArrayList<>())
                        .add(file);
            }
            Map<String, GoPackage> packages = new TreeMap<>();
            files.forEach((name, members) -> packages.put(name, new GoPackage(project, name, members)));
            return packages;
        });
    }
}
