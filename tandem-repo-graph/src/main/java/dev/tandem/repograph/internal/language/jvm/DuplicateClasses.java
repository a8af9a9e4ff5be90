package dev.tandem.repograph.internal.language.jvm;

import dev.tandem.repograph.Confidence;
import dev.tandem.repograph.internal.language.facts.Sources;
import dev.tandem.repograph.internal.language.jvm.PackageIndex.TopLevel;
import dev.tandem.repograph.internal.language.jvm.build.BuildModules;
import dev.tandem.repograph.internal.language.layout.Nearness;
import dev.tandem.repograph.internal.language.uses.Uses;
import java.util.Comparator;
import java.util.List;

/** Says which of several declarations of one qualified name a file means. */
record DuplicateClasses(Sources sources, BuildModules modules) {
    private static final int SAME_SOURCE_ROOT = -1;
    private static final Comparator<Ranked> BY_BUILD =
            Comparator.comparingInt(Ranked::moduleDistance).thenComparing(Ranked::testOnly);
    private static final Comparator<Ranked> BEST_FIRST = BY_BUILD.thenComparing(Ranked::nearness);

    /** The best copy, or the equally good ones. */
    record Choice(List<TopLevel> best, Confidence confidence) {}

    private record Ranked(TopLevel copy, int moduleDistance, boolean testOnly, Nearness nearness) {}

    /** The copies are in the order of their files, and there is at least one. */
    Choice choose(List<TopLevel> copies, int fromFile) {
        if (copies.size() == 1) {
            return new Choice(copies, Confidence.EXTRACTED);
        }
        List<Ranked> ranked = Nearness.around(copies, TopLevel::file, fromFile).stream()
                .map(copy -> rank(copy, fromFile))
                .sorted(BEST_FIRST)
                .toList();
        Ranked best = ranked.get(0);
        Ranked second = ranked.get(1);
        boolean proved = best.copy().file() == fromFile
                || (best.moduleDistance() != BuildModules.UNRELATED && BY_BUILD.compare(best, second) < 0);
        if (proved) {
            return new Choice(List.of(best.copy()), Confidence.EXTRACTED);
        }
        List<TopLevel> tied = ranked.stream()
                .filter(each -> BEST_FIRST.compare(best, each) == 0)
                .map(Ranked::copy)
                .toList();
        return new Choice(tied, tied.size() == 1 ? Confidence.INFERRED : Confidence.AMBIGUOUS);
    }

    private Ranked rank(TopLevel copy, int fromFile) {
        String from = sources.path(fromFile);
        String path = sources.path(copy.file());
        int distance;
        if (copy.file() == fromFile) {
            distance = SAME_SOURCE_ROOT - 1;
        } else if (sourceRoot(copy.file()).equals(sourceRoot(fromFile))) {
            distance = SAME_SOURCE_ROOT;
        } else {
            distance = modules.distance(fromFile, copy.file());
        }
        return new Ranked(copy, distance, BuildModules.isTestSource(path), Nearness.of(from, path));
    }

    /** The file's folder without the folders that spell its package. */
    private String sourceRoot(int file) {
        String path = sources.path(file);
        String folder = "/" + path.substring(0, path.lastIndexOf('/') + 1);
        String packageFolders = "/" + Uses.namespaceOf(sources.facts(file)).replace('.', '/') + "/";
        return folder.endsWith(packageFolders)
                ? folder.substring(0, folder.length() - packageFolders.length() + 1)
                : folder;
    }
}
