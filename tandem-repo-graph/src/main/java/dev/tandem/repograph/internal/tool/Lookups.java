package dev.tandem.repograph.internal.tool;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tandem.repograph.AffectedFile;
import dev.tandem.repograph.Direction;
import dev.tandem.repograph.Impact;
import dev.tandem.repograph.MatchedLine;
import dev.tandem.repograph.Relation;
import dev.tandem.repograph.Results;
import dev.tandem.repograph.SymbolKind;
import dev.tandem.repograph.internal.graph.Neighborhood;
import dev.tandem.repograph.internal.history.FileChange;
import dev.tandem.repograph.internal.query.Queries;
import dev.tandem.repograph.internal.render.AnswerText;
import dev.tandem.repograph.internal.result.Caveats;
import dev.tandem.repograph.internal.result.ImpactReport;
import dev.tandem.repograph.internal.result.LimitedList;
import dev.tandem.repograph.internal.result.Page;
import dev.tandem.repograph.internal.scan.RelativePaths;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;

/** The queries whose answers are lists. One that may read nothing succeeds, with empty lists. */
record Lookups(Queries graph, Arguments arguments, ReadScope readScope) {
    private static final int DEFAULT_LIMIT = 20;
    private static final int DEFAULT_NEIGHBORS = 50;
    private static final int MAX_LIMIT = 100;
    private static final int MAX_NEIGHBORS = 500;
    private static final int MAX_DEPTH = 4;
    private static final int DEFAULT_CHAINS = 3;
    private static final int DEFAULT_ENTRIES = 500;
    private static final int MAX_ENTRIES = 2000;

    Answer search() {
        return listed(
                Parameter.QUERY, "results", text -> graph.search(text, readScope.scope(), limit()), ItemJson::hit);
    }

    Answer symbol() {
        SymbolKind kind = arguments.choice(Parameter.KIND, SymbolKind.class).orElse(null);
        if (kind != null && arguments.text(Parameter.QUERY).isEmpty()) {
            int limit = arguments.count(Parameter.LIMIT, MAX_LIMIT, MAX_ENTRIES);
            return listed(
                    ItemJson.object().put(Parameter.QUERY.key(), ""),
                    "results",
                    () -> graph.symbol("", kind, readScope.scope(), limit),
                    ItemJson::symbol);
        }
        return listed(
                Parameter.QUERY,
                "results",
                name -> graph.symbol(name, kind, readScope.scope(), limit()),
                ItemJson::symbol);
    }

    Answer neighbors() {
        Neighborhood.Walk walk = new Neighborhood.Walk(
                arguments.choice(Parameter.RELATION, Relation.class),
                arguments.choice(Parameter.DIRECTION, Direction.class).orElse(Direction.BOTH),
                arguments.count(Parameter.DEPTH, 1, MAX_DEPTH),
                readScope.scope(),
                arguments.count(Parameter.LIMIT, DEFAULT_NEIGHBORS, MAX_NEIGHBORS));
        return listed(Parameter.NODE_OR_PATH, "neighbors", node -> graph.neighbors(node, walk), ItemJson::neighbor);
    }

    Answer source() {
        return listed(
                Parameter.SYMBOL,
                "definitions",
                name -> graph.source(name, readScope.scope(), limit()),
                span -> ItemJson.definition(span, budget()));
    }

    Answer outline() {
        String path = arguments.text(Parameter.PATH).orElse(".");
        int limit = arguments.count(Parameter.LIMIT, DEFAULT_ENTRIES, MAX_ENTRIES);
        return listed(
                ItemJson.object().put(Parameter.PATH.key(), path),
                "entries",
                () -> graph.outline(new RelativePaths(graph.workspace()).clean(path), readScope.scope(), limit),
                ItemJson::entry);
    }

    Answer path() {
        String from = arguments.required(Parameter.FROM);
        String to = arguments.required(Parameter.TO);
        Relation relation = arguments.choice(Parameter.RELATION, Relation.class).orElse(Relation.CALLS);
        int limit = arguments.count(Parameter.LIMIT, DEFAULT_CHAINS, MAX_LIMIT);
        return listed(
                ItemJson.object().put(Parameter.FROM.key(), from).put(Parameter.TO.key(), to),
                "chains",
                () -> graph.path(from, to, relation, readScope.scope(), limit),
                ItemJson::chain);
    }

    Answer impact() {
        ImpactReport impact = assess().withGaps(readScope.gaps());
        return Answer.of(withCaveats(shape(impact), impact.gapsOfAllLists(), impact.mentions()), impact.state())
                .withText(impact.toText(budget()));
    }

    Answer testTargets() {
        Impact impact = assess().withGaps(readScope.gaps());
        Results<AffectedFile> tests = impact.testTargets();
        ObjectNode payload =
                ItemJson.object().put("count", tests.items().size()).put("omitted", tests.omitted());
        payload.set(
                "test_targets",
                ItemJson.texts(tests.items().stream().map(AffectedFile::path).toList()));
        payload.set("commands", ItemJson.list(impact.testCommands(), ItemJson::command));
        withCaveats(payload, tests.gaps(), tests.mentions()).set("impact", shape(impact));
        return Answer.of(payload, impact.state()).withText(tests.toText(budget()));
    }

    private ImpactReport assess() {
        List<String> files = arguments.texts(Parameter.CHANGED_FILES);
        Optional<String> since = arguments.text(Parameter.SINCE);
        if (files.isEmpty() == since.isEmpty()) {
            throw files.isEmpty()
                    ? arguments.missing("changed_files or since")
                    : new IllegalArgumentException("Give changed_files or since, not both");
        }
        if (readScope.allowsNothing()) {
            return new ImpactReport(
                    List.of(), Caveats.NONE, part -> LimitedList.empty(0), tests -> List.of(), paths -> graph.state());
        }
        List<FileChange> changes =
                readScope.admit(files).stream().map(FileChange::whole).toList();
        int limit = since.isEmpty() ? limit() : arguments.count(Parameter.LIMIT, MAX_LIMIT, MAX_LIMIT);
        return graph.impact(changes, since.orElse(null), readScope.scope(), limit);
    }

    private ObjectNode shape(Impact impact) {
        List<String> changed = impact.changedFiles();
        int shown = Math.min(MAX_LIMIT, changed.size());
        ObjectNode payload = ItemJson.object().set("changed_files", ItemJson.texts(changed.subList(0, shown)));
        ObjectNode omitted = ItemJson.object().put("changed_files", changed.size() - shown);
        add(payload, omitted, "directly_affected", impact.directlyAffected());
        add(payload, omitted, "import_neighbors", impact.importNeighbors());
        add(payload, omitted, "config_or_docs", impact.configOrDocs());
        add(payload, omitted, "likely_test_targets", impact.testTargets());
        return payload.set("omitted", omitted);
    }

    private void add(ObjectNode payload, ObjectNode omitted, String name, Results<AffectedFile> results) {
        payload.set(name, ItemJson.list(results.items(), ItemJson::affected));
        omitted.put(name, results.omitted());
        readScope.denyPaths(results.outsideScope());
    }

    private int limit() {
        return arguments.count(Parameter.LIMIT, DEFAULT_LIMIT, MAX_LIMIT);
    }

    private int budget() {
        return arguments.count(Parameter.BUDGET_CHARS, AnswerText.DEFAULT_BUDGET, Integer.MAX_VALUE);
    }

    private <T> Answer listed(
            Parameter subject, String name, Function<String, Page<T>> query, Function<T, JsonNode> shape) {
        String text = arguments.required(subject);
        return listed(ItemJson.object().put(subject.key(), text), name, () -> query.apply(text), shape);
    }

    /** {@code payload} starts with what was asked. */
    private <T> Answer listed(ObjectNode payload, String name, Supplier<Page<T>> query, Function<T, JsonNode> shape) {
        Page<T> found = readScope.allowsNothing()
                ? new Page<T>(LimitedList.empty(0), Caveats.NONE, graph.state(), (text, items) -> {})
                : query.get();
        // The gaps are taken before the results outside the scope count as denied: to leave those out is what a scope
        // is for.
        Results<T> results = found.withGaps(readScope.gaps());
        readScope.denyPaths(results.outsideScope());
        payload.put("count", results.items().size())
                .put("omitted", results.omitted())
                .set(name, ItemJson.list(results.items(), shape));
        return Answer.of(withCaveats(payload, results.gaps(), results.mentions()), results.state())
                .withText(results.toText(budget()));
    }

    private static ObjectNode withCaveats(ObjectNode payload, List<String> gaps, List<MatchedLine> mentions) {
        payload.put("sure", gaps.isEmpty()).set("gaps", ItemJson.texts(gaps));
        return payload.set("mentions", ItemJson.list(mentions, ItemJson::mention));
    }
}
