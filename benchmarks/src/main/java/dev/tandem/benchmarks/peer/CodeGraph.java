package dev.tandem.benchmarks.peer;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;

/** The peer to beat, installed from npm into a folder of ours and run with a scratch home and no telemetry. */
public final class CodeGraph {
    public static final String INDEX_FOLDER = ".codegraph";

    private static final String PACKAGE = "@colbymchenry/codegraph@1.6.1";

    private final Path folder;
    private final Path bundle;

    public CodeGraph(Path work) throws IOException {
        folder = Files.createDirectories(work.toAbsolutePath().resolve("codegraph"));
        Path packages = folder.resolve("node_modules/@colbymchenry");
        if (!Files.isDirectory(packages)) {
            Programs.output(
                    new ProcessBuilder("npm", "install", "--ignore-scripts", "--prefix", folder.toString(), PACKAGE),
                    "");
        }
        try (Stream<Path> installed = Files.list(packages)) {
            bundle = installed
                    .filter(each -> Files.exists(each.resolve("node")))
                    .findFirst()
                    .orElseThrow();
        }
        try (InputStream script = Objects.requireNonNull(CodeGraph.class.getResourceAsStream("ask.cjs"))) {
            Files.copy(script, folder.resolve("ask.cjs"), StandardCopyOption.REPLACE_EXISTING);
        }
    }

    public ProcessBuilder command(Path repo, String... arguments) {
        return program(repo, List.of(bundle.resolve("bin/codegraph").toString()), arguments);
    }

    /** Our script, which calls its library in one process. */
    public ProcessBuilder script(Path repo, String... arguments) {
        return program(
                repo,
                List.of(
                        bundle.resolve("node").toString(),
                        folder.resolve("ask.cjs").toString()),
                arguments);
    }

    /** The files of its context for a task, in its own order. Indexing is slow, so answers are kept by {@code id}. */
    public List<String> files(Path repo, String id, String task) throws IOException {
        Path kept = Files.createDirectories(folder.resolve("answers")).resolve(id.replaceAll("[^\\w.-]", "_"));
        if (!Files.exists(kept)) {
            boolean indexed = Files.isDirectory(repo.resolve(INDEX_FOLDER));
            Programs.output(indexed ? command(repo, "sync", ".") : command(repo, "init", "-y", "."), "");
            Files.writeString(kept, Programs.output(script(repo, "files"), task), UTF_8);
        }
        return Files.readAllLines(kept);
    }

    private ProcessBuilder program(Path repo, List<String> start, String... arguments) {
        List<String> line = new ArrayList<>(start);
        line.addAll(List.of(arguments));
        ProcessBuilder builder = new ProcessBuilder(line).directory(repo.toFile());
        builder.environment().keySet().retainAll(List.of("PATH"));
        builder.environment()
                .putAll(Map.of(
                        "HOME",
                        folder.toString(),
                        "DO_NOT_TRACK",
                        "1",
                        "CODEGRAPH_TELEMETRY",
                        "0",
                        "CODEGRAPH_NO_DAEMON",
                        "1"));
        return builder;
    }
}
