package dev.tandem.repograph.internal.result;

import dev.tandem.repograph.AffectedFile;
import dev.tandem.repograph.Impact;
import dev.tandem.repograph.MatchedLine;
import dev.tandem.repograph.Results;
import dev.tandem.repograph.TestCommand;
import dev.tandem.repograph.TreeState;
import dev.tandem.repograph.internal.render.AnswerText;
import dev.tandem.repograph.internal.render.ImpactLayout;
import dev.tandem.repograph.internal.text.Lazy;
import java.util.Collection;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Works each list out when it is first asked for: ranking tests and reading documents cost more than all the rest. */
public final class ImpactReport implements Impact {
    private final List<String> changedFiles;
    private final Caveats caveats;
    private final Function<Part, LimitedList<AffectedFile>> find;
    private final Function<List<String>, List<TestCommand>> commandsFor;
    private final Lazy<List<TestCommand>> commands;
    private final Function<Collection<String>, TreeState> stateOf;
    private final Map<Part, Lazy<Results<AffectedFile>>> lists = new EnumMap<>(Part.class);

    /** The lists of an impact. */
    public enum Part {
        DIRECT,
        INDIRECT,
        CONFIG_OR_DOCS,
        TESTS
    }

    /** {@code stateOf} says what state an answer that names the paths describes. */
    public ImpactReport(
            List<String> changedFiles,
            Caveats caveats,
            Function<Part, LimitedList<AffectedFile>> find,
            Function<List<String>, List<TestCommand>> commandsFor,
            Function<Collection<String>, TreeState> stateOf) {
        this.changedFiles = changedFiles;
        this.caveats = caveats;
        this.find = find;
        this.commandsFor = commandsFor;
        this.stateOf = stateOf;
        for (Part part : Part.values()) {
            lists.put(part, new Lazy<>(() -> {
                LimitedList<AffectedFile> cut = find.apply(part);
                boolean hidden = cut.items().isEmpty() && cut.outsideScope() > 0;
                return new Page<>(
                        cut,
                        caveats.plus(hidden ? List.of("There are results outside the scope.") : List.of()),
                        stateNaming(cut.items().stream()),
                        (text, files) ->
                                ImpactLayout.files(text, this, files, part == Part.TESTS ? testCommands() : List.of()));
            }));
        }
        commands = new Lazy<>(() -> commandsFor.apply(
                testTargets().items().stream().map(AffectedFile::path).toList()));
    }

    public ImpactReport withGaps(List<String> more) {
        return new ImpactReport(changedFiles, caveats.plus(more), find, commandsFor, stateOf);
    }

    private TreeState stateNaming(Stream<AffectedFile> affected) {
        return stateOf.apply(Stream.concat(changedFiles.stream(), affected.map(AffectedFile::path))
                .toList());
    }

    private Results<AffectedFile> list(Part part) {
        return Objects.requireNonNull(lists.get(part)).get();
    }

    @Override
    public List<String> changedFiles() {
        return changedFiles;
    }

    @Override
    public Results<AffectedFile> directlyAffected() {
        return list(Part.DIRECT);
    }

    @Override
    public Results<AffectedFile> importNeighbors() {
        return list(Part.INDIRECT);
    }

    @Override
    public Results<AffectedFile> configOrDocs() {
        return list(Part.CONFIG_OR_DOCS);
    }

    @Override
    public Results<AffectedFile> testTargets() {
        return list(Part.TESTS);
    }

    @Override
    public List<String> gaps() {
        return caveats.gaps();
    }

    @Override
    public List<MatchedLine> mentions() {
        return caveats.mentions();
    }

    @Override
    public List<TestCommand> testCommands() {
        return commands.get();
    }

    @Override
    public String toText(int budgetChars) {
        AnswerText text = new AnswerText(budgetChars);
        ImpactLayout.all(text, this);
        return text.finish(mentions(), gapsOfAllLists(), state());
    }

    @Override
    public TreeState state() {
        return stateNaming(lists().stream().flatMap(list -> list.items().stream()));
    }

    /** Unlike {@link #gaps()}, this works every list out. */
    public List<String> gapsOfAllLists() {
        return lists().stream().flatMap(list -> list.gaps().stream()).distinct().toList();
    }

    private List<Results<AffectedFile>> lists() {
        return lists.values().stream().map(Supplier::get).toList();
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof ImpactReport report
                && changedFiles.equals(report.changedFiles)
                && lists().equals(report.lists());
    }

    @Override
    public int hashCode() {
        return changedFiles.hashCode();
    }

    @Override
    public String toString() {
        return changedFiles + " affect " + lists();
    }
}
