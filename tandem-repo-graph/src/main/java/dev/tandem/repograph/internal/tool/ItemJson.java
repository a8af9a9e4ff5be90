package dev.tandem.repograph.internal.tool;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.tandem.repograph.AffectedFile;
import dev.tandem.repograph.Chain;
import dev.tandem.repograph.Confidence;
import dev.tandem.repograph.Edge;
import dev.tandem.repograph.Hit;
import dev.tandem.repograph.MatchedLine;
import dev.tandem.repograph.Neighbor;
import dev.tandem.repograph.OutlineEntry;
import dev.tandem.repograph.RankedFile;
import dev.tandem.repograph.SkippedFile;
import dev.tandem.repograph.Span;
import dev.tandem.repograph.Symbol;
import dev.tandem.repograph.TestCommand;
import dev.tandem.repograph.TreeState;
import dev.tandem.repograph.internal.result.WireNames;
import dev.tandem.repograph.internal.text.SourceText;
import java.util.List;
import java.util.function.Function;

/** The JSON of each item in an answer. */
final class ItemJson {
    private ItemJson() {}

    static ObjectNode object() {
        return JsonNodeFactory.instance.objectNode();
    }

    static <T> ArrayNode list(List<T> items, Function<T, JsonNode> shape) {
        return JsonNodeFactory.instance
                .arrayNode()
                .addAll(items.stream().map(shape).toList());
    }

    static ArrayNode texts(List<String> items) {
        return list(items, TextNode::valueOf);
    }

    static ObjectNode hit(Hit hit) {
        String kind = switch (hit.kind()) {
            case FILE, SYMBOL -> "file";
            case IMPORT -> "import";
            case CONFIG_KEY -> "config";
            case HEADING -> "doc";
        };
        ObjectNode json = hit.symbol()
                .map(symbol -> symbol(symbol).put("reason", hit.reason()))
                .orElseGet(() -> hit(hit.path(), hit.line(), kind, hit.label(), hit.reason(), Confidence.EXTRACTED));
        return json.put("exact", hit.isExact())
                .put("omitted_lines", hit.omittedLines())
                .set(
                        "lines",
                        list(
                                hit.lines(),
                                line -> object().put("line", line.line()).put("text", line.text())));
    }

    static ObjectNode mention(MatchedLine line) {
        return object().put("file_path", line.path()).put("line", line.line()).put("text", line.text());
    }

    /** A symbol with its code, of which a class can have more than any reader wants. */
    static ObjectNode definition(Span span, int maxChars) {
        return symbol(span.symbol().orElseThrow())
                .put("text", SourceText.shorten(span.text(), maxChars))
                .put("truncated", span.text().length() > maxChars);
    }

    static ObjectNode entry(OutlineEntry entry) {
        return object().put("kind", WireNames.of(entry.kind()))
                .put("file_path", entry.path())
                .put("start_line", entry.startLine())
                .put("end_line", entry.endLine())
                .put("depth", entry.depth())
                .put("label", entry.label())
                .put("files", entry.files());
    }

    static ObjectNode chain(Chain chain) {
        return object().set("edges", list(chain.edges(), ItemJson::edge));
    }

    static ObjectNode command(TestCommand command) {
        ObjectNode json = object().put("command", command.commandLine()).put("directory", command.directory());
        json.set("arguments", texts(command.arguments()));
        return json.set("tests", texts(command.tests()));
    }

    static ObjectNode symbol(Symbol symbol) {
        return hit(
                        symbol.path(),
                        symbol.line(),
                        WireNames.of(symbol.kind()),
                        symbol.name(),
                        "defines " + symbol.qualifiedName(),
                        Confidence.EXTRACTED)
                .put("owner", symbol.owner())
                .put("signature", symbol.signature())
                .put("start_line", symbol.startLine())
                .put("end_line", symbol.endLine());
    }

    static ObjectNode file(RankedFile file) {
        return hit(file.path(), file.line(), "file", file.path(), file.reason(), Confidence.INFERRED)
                .put("score", rounded(file.score()))
                .put("probability", rounded(file.probability()))
                .set(
                        "evidence",
                        list(
                                file.evidence(),
                                part -> object().put("description", part.description())
                                        .put("points", rounded(part.points()))));
    }

    private static double rounded(double points) {
        return Math.round(points * 1000) / 1000.0;
    }

    private static ObjectNode hit(
            String path, int line, String kind, String label, String reason, Confidence confidence) {
        return object().put("file_path", path)
                .put("line", line)
                .put("kind", kind)
                .put("label", label)
                .put("reason", reason)
                .put("confidence", WireNames.of(confidence));
    }

    static ObjectNode edge(Edge edge) {
        ObjectNode json = object().put("source", edge.source())
                .put("target", edge.target())
                .put("relation", WireNames.of(edge.relation()))
                .put("line", edge.line())
                .put("confidence", WireNames.of(edge.confidence()));
        edge.sourceSymbol().ifPresent(symbol -> json.put("source_symbol", symbol));
        edge.targetSymbol().ifPresent(symbol -> json.put("target_symbol", symbol));
        edge.targetFile().ifPresent(file -> json.put("target_file", file));
        edge.through().ifPresent(method -> json.put("through", method));
        edge.targetLine().ifPresent(line -> json.put("target_line", line));
        return json;
    }

    static ObjectNode neighbor(Neighbor neighbor) {
        ObjectNode json = object().put("node", neighbor.node())
                .put("depth", neighbor.depth())
                .put("reason", neighbor.reason())
                .set("edge", edge(neighbor.edge()));
        neighbor.otherLines().forEach(json.putArray("other_lines")::add);
        return json;
    }

    static ObjectNode affected(AffectedFile file) {
        return object().put("file_path", file.path())
                .put("line", file.line())
                .put("relation", WireNames.of(file.relation()))
                .put("reason", file.reason())
                .put("confidence", WireNames.of(file.confidence()))
                .set("chain", list(file.chain(), ItemJson::edge));
    }

    static ObjectNode span(Span span) {
        return object().put("chunk_id", span.path() + ":" + span.startLine() + "-" + span.endLine())
                .put("file_path", span.path())
                .put("start_line", span.startLine())
                .put("end_line", span.endLine())
                .put(
                        "kind",
                        span.symbol().map(symbol -> WireNames.of(symbol.kind())).orElse("file"))
                .put("label", span.symbol().map(Symbol::name).orElse(span.path()))
                .put("confidence", WireNames.of(Confidence.INFERRED));
    }

    static ObjectNode skipped(SkippedFile file) {
        return object().put("path", file.path()).put("reason", file.reason());
    }

    static ObjectNode state(TreeState state) {
        ObjectNode json = object().put("fingerprint", state.fingerprint()).put("stale", state.isStale());
        state.commit().ifPresent(commit -> json.put("commit", commit));
        return json;
    }
}
