package dev.tandem.repograph.internal.tool;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tandem.core.internal.workspace.FileNames;
import dev.tandem.repograph.SkippedFile;
import dev.tandem.repograph.internal.index.Snapshot;
import dev.tandem.repograph.internal.rank.model.Order;
import dev.tandem.repograph.internal.result.Summary;
import dev.tandem.repograph.internal.store.IndexStore;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/** {@code repo.index} and {@code repo.update_changed_files}. Both check the whole tree. */
final class IndexAnswer {
    private static final int MAX_LISTED = 200;
    private static final int TOP_FILES = 12;

    private IndexAnswer() {}

    static Answer of(Operation operation, Summary summary, Path root, Arguments arguments) {
        Answer answer = Answer.of(
                payload(operation, summary, root).put("parsed_files", summary.parsedFiles()), summary.state());
        if (operation == Operation.UPDATE_CHANGED_FILES) {
            answer.metadata()
                    .put("refresh_mode", summary.isFullRescan() ? "full_rescan" : "incremental")
                    .set("changed_files", ItemJson.texts(arguments.texts(Parameter.CHANGED_FILES)));
        }
        return answer;
    }

    private static ObjectNode payload(Operation operation, Summary summary, Path root) {
        long now = System.currentTimeMillis();
        ObjectNode counts = ItemJson.object()
                .put("indexed_unix_ms", now)
                .put("symbols", summary.symbols())
                .put("imports", summary.imports())
                .put("config_references", summary.configKeys())
                .put("doc_headings", summary.headings());
        ObjectNode metrics = counts.deepCopy()
                .put("files_indexed", summary.files())
                .put("total_bytes", summary.totalBytes())
                .put("graph_edges", summary.symbols() + summary.imports() + summary.configKeys() + summary.headings())
                .set("top_file_sources", ItemJson.texts(richestFiles(summary.snapshot())));
        ObjectNode event = ItemJson.object()
                .put("event", operation.toolName() + ".completed")
                .put("repo_root", FileNames.text(root))
                .put("unix_ms", now)
                .putNull("error")
                .set("metrics", metrics);
        // Binaries are many and no surprise, so they are the first to be left out.
        List<SkippedFile> skipped = summary.skipped().stream()
                .sorted(Comparator.comparing(file -> file.cause() == SkippedFile.Cause.BINARY))
                .toList();
        ObjectNode payload = counts.put("files", summary.files())
                .put("debug_export_path", FileNames.text(root.resolve(IndexStore.EXPORT)))
                .put("skipped_omitted", Math.max(0, skipped.size() - MAX_LISTED))
                .put("problems_omitted", Math.max(0, summary.problems().size() - MAX_LISTED));
        payload.set("skipped", ItemJson.list(skipped.stream().limit(MAX_LISTED).toList(), ItemJson::skipped));
        payload.set(
                "problems",
                ItemJson.texts(summary.problems().stream().limit(MAX_LISTED).toList()));
        payload.set("metrics", metrics);
        return payload.set("event", event);
    }

    /** Those with the most facts. */
    private static List<String> richestFiles(Snapshot snapshot) {
        double[] facts = IntStream.range(0, snapshot.size())
                .mapToDouble(file -> snapshot.document(file).counts().total())
                .toArray();
        return Arrays.stream(Order.top(facts, TOP_FILES, file -> true))
                .mapToObj(snapshot::path)
                .toList();
    }
}
