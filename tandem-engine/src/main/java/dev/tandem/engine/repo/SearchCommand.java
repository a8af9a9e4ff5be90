package dev.tandem.engine.repo;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tandem.repograph.Hit;
import dev.tandem.repograph.RepoGraph;
import dev.tandem.repograph.SearchQuery;
import dev.tandem.repograph.Symbol;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(name = "search", description = "Finds words in paths, symbols, imports, config keys, headings and text.")
public final class SearchCommand extends QueryCommand {
    @Parameters(arity = "1..*", paramLabel = "WORDS")
    private List<String> words = new ArrayList<>();

    @Override
    void print(RepoGraph graph, PrintWriter out) {
        printAnswer(graph.search(bounded(SearchQuery.of(String.join(" ", words)))), SearchCommand::line, out);
    }

    private static String line(Hit hit) {
        String label = hit.kind() == Hit.Kind.FILE
                ? ""
                : hit.symbol().map(Symbol::qualifiedName).orElse(hit.label()) + "  ";
        return "%s:%s  %s(%s)".formatted(hit.path(), hit.line(), label, hit.reason());
    }

    @Override
    String asTool(ObjectNode arguments) {
        bounded(arguments).put("query", String.join(" ", words));
        return "repo.search";
    }
}
