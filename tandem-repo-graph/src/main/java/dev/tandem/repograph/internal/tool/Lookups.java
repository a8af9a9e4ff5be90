package dev.tandem.repograph.internal.tool;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tandem.repograph.AffectedFile;
import dev.tandem.repograph.Direction;
import dev.tandem.repograph.Impact;
import dev.tandem.repograph.Relation;
import dev.tandem.repograph.Results;
import dev.tandem.repograph.SymbolKind;
import dev.tandem.repograph.internal.graph.Neighborhood;
import dev.tandem.repograph.internal.history.FileChange;
import dev.tandem.repograph.internal.query.Queries;
import dev.tandem.repograph.internal.result.ImpactReport;
import dev.tandem.repograph.internal.result.LimitedList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/** The queries whose answers are lists. One that may read nothing succeeds, with empty lists. */
record Lookups(Queries graph, Arguments arguments, ReadScope readScope) {
    private static final int DEFAULT_LIMIT = 20;
    private static final int DEFAULT_NEIGHBORS = 50;
    private static final int MAX_LIMIT = 100;
    private static final int MAX_NEIGHBORS = 500;
    private static final int MAX_DEPTH = 4;

    Answer search() {
        return listed(
                Parameter.QUERY, "results", text -> graph.search(text, readScope.scope(), limit()), ItemJson::hit);
    }

    Answer symbol() {
        SymbolKind kind = arguments.choice(Parameter.KIND, SymbolKind.class).orElse(null);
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

    Answer impact() {
        Impact impact = assess();
        JsonNode gaps = gaps(impact.gaps());
        return Answer.of(shape(impact).set("gaps", gaps), impact.state());
    }

    Answer testTargets() {
        Impact impact = assess();
        List<String> tests =
                impact.testTargets().items().stream().map(AffectedFile::path).toList();
        ObjectNode payload = ItemJson.object()
                .put("count", tests.size())
                .put("omitted", impact.testTargets().omitted());
        payload.set("test_targets", ItemJson.texts(tests));
        payload.set("gaps", gaps(impact.gaps()));
        return Answer.of(payload.set("impact", shape(impact)), impact.state());
    }

    private Impact assess() {
        List<String> files = arguments.texts(Parameter.CHANGED_FILES);
        Optional<String> since = arguments.text(Parameter.SINCE);
        if (files.isEmpty() == since.isEmpty()) {
            throw files.isEmpty()
                    ? arguments.missing("changed_files or since")
                    : new IllegalArgumentException("Give changed_files or since, not both");
        }
        if (readScope.allowsNothing()) {
            return new ImpactReport(
                    List.of(), List.of(), part -> new LimitedList<>(List.of(), 0, 0), paths -> graph.state());
        }
        List<FileChange> changes =
                readScope.admit(files).stream().map(FileChange::whole).toList();
        return graph.impact(changes, since.orElse(null), readScope.scope(), limit());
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

    private <T> Answer listed(
            Parameter subject, String name, Function<String, Results<T>> query, Function<T, JsonNode> shape) {
        String text = arguments.required(subject);
        Results<T> results = readScope.allowsNothing()
                ? new LimitedList<T>(List.of(), 0, 0).at(graph.state(), List.of())
                : query.apply(text);
        JsonNode gaps = gaps(results.gaps());
        readScope.denyPaths(results.outsideScope());
        ObjectNode payload = ItemJson.object()
                .put(subject.key(), text)
                .put("count", results.items().size())
                .put("omitted", results.omitted())
                .set(name, ItemJson.list(results.items(), shape));
        return Answer.of(payload.set("gaps", gaps), results.state());
    }

    /** Called before the results outside the scope are counted as denied: to leave those out is what a scope is for. */
    private JsonNode gaps(List<String> ofAnswer) {
        return ItemJson.texts(
                Stream.concat(ofAnswer.stream(), readScope.gaps().stream()).toList());
    }
}
