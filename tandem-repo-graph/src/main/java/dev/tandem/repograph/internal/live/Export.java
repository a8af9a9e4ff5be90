package dev.tandem.repograph.internal.live;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import dev.tandem.repograph.internal.graph.Graph;
import dev.tandem.repograph.internal.index.Snapshot;
import dev.tandem.repograph.internal.language.resolve.Link;
import dev.tandem.repograph.internal.result.WireNames;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.BitSet;

/** The content of {@code repo-graph.json}, which is for people to look at and is never read back. */
final class Export {
    private static final int VERSION = 1;
    private static final int MAX_EDGES = 5_000;

    private Export() {}

    static byte[] of(Graph graph, String rootLabel) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (JsonGenerator out = new JsonFactory().createGenerator(bytes)) {
            out.writeStartObject();
            out.writeNumberField("version", VERSION);
            out.writeStringField("root_label", rootLabel);
            out.writeNumberField("generated_unix_ms", System.currentTimeMillis());
            out.writeStringField(
                    "leaves_out",
                    "Symbols, calls, keys, headings, imports from outside the repository, and all but the first "
                            + MAX_EDGES + " imports between files. Ask repo.neighbors for those.");
            out.writeArrayFieldStart("graph_edges");
            int edges = writeEdges(graph, out);
            out.writeEndArray();
            out.writeObjectFieldStart("metrics");
            out.writeNumberField("files_indexed", graph.snapshot().size());
            out.writeNumberField("graph_edges", edges);
            out.writeNumberField("omitted_edges", Math.max(0, edges - MAX_EDGES));
            out.writeEndObject();
            out.writeEndObject();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return bytes.toByteArray();
    }

    private static int writeEdges(Graph graph, JsonGenerator out) throws IOException {
        Snapshot snapshot = graph.snapshot();
        graph.resolveAllImports();
        int edges = 0;
        for (int file = 0; file < snapshot.size(); file++) {
            BitSet targets = new BitSet();
            for (Link link : graph.imports(file)) {
                if (!targets.get(link.targetFile()) && ++edges <= MAX_EDGES) {
                    out.writeStartObject();
                    out.writeStringField("source", snapshot.path(file));
                    out.writeStringField("target", link.name());
                    out.writeStringField("target_file", snapshot.path(link.targetFile()));
                    out.writeStringField("relation", "Imports");
                    out.writeNumberField("line", link.line());
                    out.writeStringField("confidence", WireNames.of(link.confidence()));
                    out.writeRaw('\n');
                    out.writeEndObject();
                }
                targets.set(link.targetFile());
            }
        }
        return edges;
    }
}
