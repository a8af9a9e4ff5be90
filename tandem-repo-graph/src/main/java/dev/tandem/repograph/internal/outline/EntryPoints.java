package dev.tandem.repograph.internal.outline;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tandem.repograph.OutlineEntry;
import dev.tandem.repograph.SymbolKind;
import dev.tandem.repograph.internal.graph.Node;
import dev.tandem.repograph.internal.index.Snapshot;
import dev.tandem.repograph.internal.language.facts.Definition;
import dev.tandem.repograph.internal.language.layout.BuildFiles;
import dev.tandem.repograph.internal.result.FoundEntry;
import dev.tandem.repograph.internal.scan.FileRole;
import dev.tandem.repograph.internal.text.RepoPaths;
import dev.tandem.repograph.internal.text.SourceText;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Where a folder's programs and packages start, by the conventions of their languages. */
final class EntryPoints {
    private static final Pattern BY_PATH = Pattern.compile(
            "(.*/)?(__main__\\.py|manage\\.py|[aw]sgi\\.py|config\\.ru|Program\\.cs|src/lib\\.rs|src/(index|main)\\.[cm]?[jt]sx?)");

    private final Snapshot snapshot;
    private final int[] files;
    private final BitSet code;
    private final Map<Integer, OutlineEntry> found = new TreeMap<>();

    EntryPoints(Snapshot snapshot, int[] files, BitSet code) {
        this.snapshot = snapshot;
        this.files = files;
        this.code = code;
    }

    /** One for each file, the nearest to the root first. */
    List<OutlineEntry> entries() {
        for (Node node : Node.named(snapshot, "main")) {
            Definition main = node.in(snapshot);
            if (code.get(node.file())
                    && (main.kind() == SymbolKind.FUNCTION || main.signature().contains("static "))) {
                add(node.file(), main.startLine(), main.endLine(), main.qualifiedName());
            }
        }
        BuildFiles buildFiles = new BuildFiles(snapshot);
        for (int file : files) {
            String path = snapshot.path(file);
            if (code.get(file) && BY_PATH.matcher(path).matches()) {
                add(file, 1, 1, "by its name");
            } else if (RepoPaths.name(path).equals("package.json") && snapshot.role(file) == FileRole.CONFIG) {
                addDeclared(file, buildFiles.read(file));
            } else if (RepoPaths.name(path).equals("AndroidManifest.xml") && snapshot.role(file) == FileRole.CONFIG) {
                snapshot.lines(file).ifPresent(text -> addLauncher(file, text));
            }
        }
        return found.values().stream()
                .sorted(Comparator.comparingInt(entry -> RepoPaths.depth(entry.path())))
                .toList();
    }

    private void addDeclared(int manifest, JsonNode json) {
        for (String field : List.of("bin", "main")) {
            JsonNode value = json.path(field);
            (value.isObject() ? value.valueStream() : Stream.of(value))
                    .filter(JsonNode::isTextual)
                    .mapToInt(path -> snapshot.file(snapshot.folder(manifest), path.asText()))
                    .filter(file -> Arrays.binarySearch(files, file) >= 0)
                    .forEach(file -> add(file, 1, 1, field + " in package.json"));
        }
    }

    private void addLauncher(int manifest, SourceText text) {
        IntStream.rangeClosed(1, text.lineCount())
                .filter(line -> text.line(line).contains("android.intent.action.MAIN"))
                .findFirst()
                .ifPresent(line -> add(manifest, line, line, "declares the main activity"));
    }

    private void add(int file, int startLine, int endLine, String label) {
        found.putIfAbsent(
                file,
                new FoundEntry(OutlineEntry.Kind.ENTRY_POINT, snapshot.path(file), startLine, endLine, 0, label, 0));
    }
}
