package dev.tandem.repograph.internal.tool;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tandem.repograph.AffectedFile;
import dev.tandem.repograph.ContextBundle;
import dev.tandem.repograph.FileLines;
import dev.tandem.repograph.internal.bundle.Budget;
import dev.tandem.repograph.internal.bundle.Bundle;
import dev.tandem.repograph.internal.bundle.Bundler;
import dev.tandem.repograph.internal.bundle.Fitting;
import dev.tandem.repograph.internal.query.Queries;
import dev.tandem.repograph.internal.text.SourceText;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/** {@code repo.context_bundle}: Markdown for the model, and the same bundle as JSON for programs. */
final class BundleAnswer {
    private static final int DEFAULT_BUDGET = 6000;
    private static final int DEFAULT_LIMIT = 12;
    private static final int MAX_LIMIT = 50;
    private static final int TOP_SOURCES = 8;
    private static final int MAX_ECHOED_CHARS = 32_000;

    private BundleAnswer() {}

    static Answer of(Queries graph, Arguments arguments, ReadScope readScope) {
        String task = arguments.required(Parameter.TASK);
        int budget = arguments.count(Parameter.BUDGET_CHARS, DEFAULT_BUDGET, Integer.MAX_VALUE);
        Optional<Bundle> bundle = readScope.allowsNothing()
                ? Optional.empty()
                : Optional.of(graph.bundle(new Bundler.Request(
                        task,
                        arguments.count(Parameter.LIMIT, DEFAULT_LIMIT, MAX_LIMIT),
                        readScope.scope(),
                        Budget.chars(budget),
                        readScope.admit(arguments.texts(Parameter.REQUIRED_FILES)),
                        readScope.admit(arguments.texts(Parameter.CHANGED_FILES)),
                        seen(arguments, readScope))));
        readScope.denyPaths(bundle.map(ContextBundle::outsideScope).orElse(0));
        List<String> gaps = Stream.concat(part(bundle, ContextBundle::gaps).stream(), readScope.gaps().stream())
                .toList();
        Optional<Fitting.Result> fitted = bundle.map(Fitting::of);
        String output =
                fitted.map(Fitting.Result::text).orElseGet(() -> SourceText.shorten(String.join("\n", gaps), budget));
        List<String> reads = part(bundle, ContextBundle::suggestedFirstReads);

        ObjectNode payload = ItemJson.object()
                .put("task", SourceText.shorten(task, MAX_ECHOED_CHARS))
                .put("budget_chars", budget)
                .put("estimated_chars", output.length());
        ObjectNode metrics = payload.deepCopy();
        payload.set("suggested_first_reads", ItemJson.texts(reads));
        payload.set("likely_files", ItemJson.list(part(bundle, ContextBundle::files), ItemJson::file));
        payload.set("relevant_symbols", ItemJson.list(part(bundle, ContextBundle::symbols), ItemJson::symbol));
        payload.set("graph_edges", ItemJson.list(part(bundle, ContextBundle::edges), ItemJson::edge));
        payload.set(
                "test_targets",
                ItemJson.texts(part(bundle, ContextBundle::testTargets).stream()
                        .map(AffectedFile::path)
                        .toList()));
        payload.set("gaps", ItemJson.texts(gaps));
        payload.properties().stream()
                .filter(member -> member.getValue().isArray())
                .forEach(list -> metrics.put(list.getKey(), list.getValue().size()));
        metrics.set(
                "top_sources", ItemJson.texts(reads.stream().limit(TOP_SOURCES).toList()));
        payload.set("first_read_spans", ItemJson.list(part(bundle, ContextBundle::spans), ItemJson::span));
        payload.set(
                "quoted_lines",
                ItemJson.texts(part(fitted, Fitting.Result::quotedLines).stream()
                        .map(FileLines::toString)
                        .toList()));
        payload.put("omitted_files", bundle.map(ContextBundle::omittedFiles).orElse(0));
        return new Answer(
                output,
                payload,
                ItemJson.object().set("metrics", metrics),
                bundle.map(ContextBundle::state).orElseGet(graph::state));
    }

    private static List<FileLines> seen(Arguments arguments, ReadScope readScope) {
        return arguments.texts(Parameter.SEEN).stream()
                .flatMap(written -> FileLines.parse(written).stream())
                .flatMap(lines -> readScope.admit(List.of(lines.path())).stream()
                        .map(path -> FileLines.of(path, lines.first(), lines.last())))
                .toList();
    }

    private static <W, T> List<T> part(Optional<W> whole, Function<W, List<T>> list) {
        return whole.map(list).orElse(List.of());
    }
}
