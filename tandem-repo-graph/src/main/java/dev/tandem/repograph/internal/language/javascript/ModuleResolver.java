package dev.tandem.repograph.internal.language.javascript;

import dev.tandem.repograph.internal.language.facts.Sources;
import dev.tandem.repograph.internal.language.layout.BuildFiles;
import dev.tandem.repograph.internal.language.resolve.LinkCollector;
import dev.tandem.repograph.internal.language.resolve.Project;
import dev.tandem.repograph.internal.language.script.ImportTarget;
import dev.tandem.repograph.internal.text.Lazy;
import dev.tandem.repograph.internal.text.RepoPaths;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.regex.Pattern;

/** Resolves module specifiers to files, with neither {@code node_modules} nor build output to look at. */
final class ModuleResolver {
    private static final String SOURCE_FOLDER = "src";
    private static final Pattern EXTENSION = Pattern.compile("(\\.d)?\\.[cm]?[jt]sx?$");

    private final Project project;
    private final Sources sources;
    private final BuildFiles buildFiles;
    private final NpmPackages packages;
    private final TsConfigs configs;
    private final Map<Integer, Lookup> lookups = new ConcurrentHashMap<>();

    ModuleResolver(Project project) {
        this.project = project;
        sources = project.sources();
        buildFiles = new BuildFiles(sources);
        packages = new NpmPackages(sources, buildFiles);
        configs = new TsConfigs(sources, buildFiles, packages);
    }

    Optional<ImportTarget> resolve(int file, String specifier) {
        return specifier.isEmpty()
                ? Optional.empty()
                : lookups.computeIfAbsent(file, Lookup::new).resolve(withoutQuery(specifier));
    }

    List<String> problems() {
        packages.readAll();
        configs.readAll();
        return buildFiles.problems();
    }

    /** Bundlers read {@code ./logo.svg?raw} as the file and a way to load it. */
    private static String withoutQuery(String specifier) {
        int query = specifier.indexOf('?');
        return query > 0 ? specifier.substring(0, query) : specifier;
    }

    private static <T> Optional<ImportTarget> first(List<T> candidates, Function<T, Optional<ImportTarget>> lookup) {
        for (T candidate : candidates) {
            Optional<ImportTarget> found = lookup.apply(candidate);
            if (found.isPresent()) {
                return found;
            }
        }
        return Optional.empty();
    }

    /** The imports of one file. */
    private final class Lookup {
        private final int file;
        private final String from;
        private final FileProbe probe;
        private final Lazy<TsConfig> config;
        private final Map<String, Optional<ImportTarget>> answers = new ConcurrentHashMap<>();

        Lookup(int file) {
            this.file = file;
            from = sources.path(file);
            probe = new FileProbe(sources, FileProbe.isTypeScript(from));
            config = new Lazy<>(() -> configs.governing(from));
        }

        Optional<ImportTarget> resolve(String specifier) {
            return answers.computeIfAbsent(specifier, this::specifier);
        }

        private Optional<ImportTarget> specifier(String specifier) {
            if (specifier.equals(".")
                    || specifier.equals("..")
                    || specifier.startsWith("./")
                    || specifier.startsWith("../")) {
                return relative(specifier);
            }
            return first(config.get().candidates(specifier), this::fileOrFolder)
                    .or(() -> specifier.startsWith("#") ? subpathImport(specifier) : inPackage(specifier))
                    .or(() -> byBundlerCustom(specifier));
        }

        private Optional<ImportTarget> relative(String specifier) {
            String last = RepoPaths.name(specifier);
            boolean folderOnly = last.isEmpty() || last.equals(".") || last.equals("..");
            return RepoPaths.resolve(RepoPaths.parent(from), specifier)
                    .flatMap(path -> (folderOnly ? folder(path) : fileOrFolder(path))
                            .or(() -> first(config.get().overlays(path), this::fileOrFolder)));
        }

        private Optional<ImportTarget> fileOrFolder(String path) {
            return ImportTarget.proved(probe.file(path)).or(() -> folder(path));
        }

        private Optional<ImportTarget> folder(String path) {
            Optional<PackageJson> owner = packages.in(path);
            return owner.flatMap(found -> targets(found, found.entryPoints(probe.typed())))
                    .or(() -> ImportTarget.proved(probe.index(path)))
                    .or(() -> owner.flatMap(this::sourceIndex));
        }

        private Optional<ImportTarget> subpathImport(String specifier) {
            return packages.around(from).stream().findFirst().flatMap(owner -> {
                List<String> targets = owner.imported(specifier, conditions());
                return first(
                        targets,
                        target -> target.startsWith(".") ? targets(owner, List.of(target)) : inPackage(target));
            });
        }

        private Optional<ImportTarget> inPackage(String specifier) {
            PackageSpecifier named = PackageSpecifier.of(specifier);
            return packages.named(named.name(), from).flatMap(manifests -> {
                List<ImportTarget> found = manifests.files().stream()
                        .limit(LinkCollector.MAX_CANDIDATES + 1)
                        .flatMap(manifest -> subpath(packages.at(manifest), named.subpath()).stream())
                        .toList();
                return found.size() == 1
                        ? Optional.of(found.get(0).atMost(manifests.confidence()))
                        : ImportTarget.guess(
                                found.stream().map(ImportTarget::file).toList());
            });
        }

        private Optional<ImportTarget> subpath(PackageJson owner, String subpath) {
            boolean root = subpath.equals(PackageSpecifier.ROOT);
            if (owner.hasExports()) {
                List<String> exported = owner.exported(subpath, conditions());
                return targets(owner, exported)
                        .or(() -> exported.isEmpty() ? Optional.empty() : underSource(owner, subpath));
            }
            return root
                    ? folder(owner.folder())
                    : RepoPaths.resolve(owner.folder(), subpath)
                            .flatMap(this::fileOrFolder)
                            .or(() -> targets(owner, List.of(subpath)));
        }

        /** The first of a manifest's targets that exists or, as most are build output, the source of one. */
        private Optional<ImportTarget> targets(PackageJson owner, List<String> targets) {
            List<String> paths = targets.stream()
                    .flatMap(target -> RepoPaths.resolve(owner.folder(), target).stream())
                    .toList();
            return first(paths, path -> ImportTarget.proved(probe.fileOrIndex(path)))
                    .or(() -> first(paths, path -> compiledInto(owner, withoutExtension(path))))
                    .or(() -> first(targets, target -> bundledInto(owner, withoutExtension(target))));
        }

        private Optional<ImportTarget> compiledInto(PackageJson owner, String output) {
            return first(
                    configs.projectsIn(owner.folder()),
                    project -> project.sourceOf(output).flatMap(path -> ImportTarget.proved(probe.fileOrIndex(path))));
        }

        /** Takes {@code dist/esm/a} for {@code src/dist/esm/a}, {@code src/esm/a} or {@code src/a}. */
        private Optional<ImportTarget> bundledInto(PackageJson owner, String output) {
            List<String> tails = new ArrayList<>(List.of(output));
            for (int slash = output.indexOf('/'); slash >= 0; slash = output.indexOf('/', slash + 1)) {
                tails.add(output.substring(slash + 1));
            }
            return first(tails, tail -> underSource(owner, tail));
        }

        private Optional<ImportTarget> sourceIndex(PackageJson owner) {
            return underSource(owner, PackageSpecifier.ROOT);
        }

        private Optional<ImportTarget> underSource(PackageJson owner, String relative) {
            return guess(RepoPaths.child(owner.folder(), SOURCE_FOLDER), relative);
        }

        /** Aliases set in a bundler's config, which is a program. By custom these mean the package or its sources. */
        private Optional<ImportTarget> byBundlerCustom(String specifier) {
            if (specifier.equals("$lib") || specifier.startsWith("$lib/")) {
                return byBundlerCustom("@/" + specifier.substring(1));
            }
            if (!specifier.startsWith("@/") && !specifier.startsWith("~/") && !specifier.startsWith("/")) {
                return Optional.empty();
            }
            String relative = specifier.substring(specifier.indexOf('/') + 1);
            return packages.around(from).stream()
                    .findFirst()
                    .flatMap(owner -> underSource(owner, relative).or(() -> guess(owner.folder(), relative)));
        }

        private Optional<ImportTarget> guess(String folder, String relative) {
            return RepoPaths.resolve(folder, relative)
                    .flatMap(path -> ImportTarget.proved(probe.fileOrIndex(path)))
                    .map(ImportTarget::guessed);
        }

        private Set<String> conditions() {
            Set<String> conditions = new HashSet<>(config.get().customConditions());
            conditions.add(Globals.isEsModule(project.uses(file)) ? "import" : "require");
            if (probe.typed()) {
                conditions.add("types");
            }
            return conditions;
        }

        private static String withoutExtension(String path) {
            return EXTENSION.matcher(path).replaceFirst("");
        }
    }
}
