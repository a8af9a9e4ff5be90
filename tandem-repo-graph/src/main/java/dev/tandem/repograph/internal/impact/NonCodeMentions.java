package dev.tandem.repograph.internal.impact;

import dev.tandem.repograph.AffectedFile;
import dev.tandem.repograph.Confidence;
import dev.tandem.repograph.Relation;
import dev.tandem.repograph.SymbolKind;
import dev.tandem.repograph.internal.graph.DependentsWalk;
import dev.tandem.repograph.internal.index.Snapshot;
import dev.tandem.repograph.internal.language.facts.Definition;
import dev.tandem.repograph.internal.rank.Corpus;
import dev.tandem.repograph.internal.rank.model.Order;
import dev.tandem.repograph.internal.result.Affected;
import dev.tandem.repograph.internal.scan.FileRole;
import dev.tandem.repograph.internal.text.RepoPaths;
import dev.tandem.repograph.internal.text.Terms;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The config files and documents that a change touches. */
final class NonCodeMentions {
    private static final int MAX_NAMES = 200;
    private static final Pattern LEGAL_TEXT = Pattern.compile("(?i)(licen[cs]e|copying|notice)s?([-_.].*)?");

    private NonCodeMentions() {}

    /** The changed files that are not code, then those that spell out the name of something that changed. */
    static Stream<AffectedFile> of(Snapshot snapshot, List<DependentsWalk.Seed> seeds) {
        List<AffectedFile> found = new ArrayList<>();
        double[] scores = new double[snapshot.size()];
        Map<Integer, String> names = new HashMap<>();
        for (DependentsWalk.Seed seed : seeds) {
            if (isConfigOrDoc(snapshot, seed.file())) {
                found.add(mention(snapshot, seed.file(), 1, "changed", Confidence.EXTRACTED));
            }
            Stream<String> symbols = seed.definitions().stream()
                    .mapToObj(index -> snapshot.definition(seed.file(), index))
                    .filter(symbol -> symbol.kind() != SymbolKind.KEY && symbol.kind() != SymbolKind.ROUTE)
                    .map(Definition::name);
            Stream.concat(Stream.of(RepoPaths.stem(snapshot.path(seed.file()))), symbols)
                    .distinct()
                    .filter(name -> isTelling(snapshot, name))
                    .limit(MAX_NAMES)
                    .forEach(name -> {
                        int[] holders = snapshot.filesWith(Terms.ofName(name));
                        Arrays.stream(holders).forEach(file -> {
                            scores[file] += Corpus.rarity(holders.length, snapshot.size());
                            names.putIfAbsent(file, name);
                        });
                    });
        }
        for (int file : Order.top(
                scores, scores.length, each -> isConfigOrDoc(snapshot, each) && !isLegalText(snapshot.path(each)))) {
            String name = names.getOrDefault(file, "");
            int line = found.size() < MAX_NAMES ? firstLine(snapshot, file, Terms.ofName(name)) : 1;
            found.add(mention(snapshot, file, line, "names " + name, Confidence.INFERRED));
        }
        return found.stream();
    }

    /** A single ordinary word, or a name that many files define, could mean anything in prose. */
    private static boolean isTelling(Snapshot snapshot, String name) {
        boolean compound = Terms.of(name).length == Terms.words(name).length + 1;
        boolean typeName =
                !name.isEmpty() && Character.isUpperCase(name.charAt(0)) && snapshot.filesDefining(name).length == 1;
        return (compound && snapshot.filesDefining(name).length <= 3) || typeName;
    }

    /** A licence capitalises ordinary words, and means no symbol by them. */
    private static boolean isLegalText(String path) {
        return LEGAL_TEXT.matcher(RepoPaths.name(path)).matches();
    }

    private static int firstLine(Snapshot snapshot, int file, int wanted) {
        int[] first = {0};
        snapshot.lines(file)
                .ifPresent(text -> text.forEachTerm(
                        (term, line, compound) -> first[0] = first[0] == 0 && term == wanted ? line : first[0]));
        return Math.max(1, first[0]);
    }

    private static boolean isConfigOrDoc(Snapshot snapshot, int file) {
        return snapshot.role(file) == FileRole.CONFIG || snapshot.role(file) == FileRole.DOC;
    }

    private static AffectedFile mention(Snapshot snapshot, int file, int line, String reason, Confidence confidence) {
        Relation relation = snapshot.role(file) == FileRole.DOC ? Relation.DOCUMENTS : Relation.CONFIGURES;
        return new Affected(snapshot.path(file), line, relation, reason, confidence, List.of());
    }
}
