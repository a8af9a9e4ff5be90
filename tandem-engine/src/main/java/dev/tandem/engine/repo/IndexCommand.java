package dev.tandem.engine.repo;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tandem.engine.support.Terminal;
import dev.tandem.repograph.IndexSummary;
import dev.tandem.repograph.RepoGraph;
import dev.tandem.repograph.RepoOptions;
import dev.tandem.repograph.SkippedFile;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.List;
import picocli.CommandLine.Command;

@Command(name = "index", description = "Stores the index in .tandem, so that later commands start quickly.")
public final class IndexCommand extends RepoCommand {
    private static final int MAX_LINES = 20;

    @Override
    void print(Path root, RepoOptions options, PrintWriter out) {
        IndexSummary summary = RepoGraph.index(root, options);
        out.println("Indexed %s (%s parsed): %s, %s, %s, %s."
                .formatted(
                        count(summary.files(), "file"),
                        summary.parsedFiles(),
                        count(summary.symbols(), "symbol"),
                        count(summary.imports(), "import"),
                        count(summary.configKeys(), "config key"),
                        count(summary.headings(), "heading")));
        List<SkippedFile> skipped = summary.skipped();
        List<String> notable = skipped.stream()
                .filter(file -> file.cause() != SkippedFile.Cause.BINARY || skipped.size() <= MAX_LINES)
                .map(file -> file.path() + ": " + file.reason())
                .toList();
        printSome("Skipped", notable, skipped.size(), out);
        printSome("Problems", summary.problems(), summary.problems().size(), out);
    }

    private static String count(int number, String noun) {
        return number + " " + noun + (number == 1 ? "" : "s");
    }

    private static void printSome(String heading, List<String> lines, int total, PrintWriter out) {
        if (total > 0) {
            out.println(heading + ": " + total + (total > MAX_LINES ? " (--json lists more)" : ""));
            lines.stream().limit(MAX_LINES).forEach(line -> out.println("  " + Terminal.inert(line)));
        }
    }

    @Override
    String asTool(ObjectNode arguments) {
        return "repo.index";
    }
}
