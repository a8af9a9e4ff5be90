package dev.tandem.engine.repo;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tandem.repograph.RepoGraph;
import dev.tandem.repograph.SearchQuery;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
        name = "search",
        description = "Finds a name or a few words, and shows the matching lines, exact matches first.")
public final class SearchCommand extends QueryCommand {
    @Parameters(arity = "1..*", paramLabel = "WORDS")
    private List<String> words = new ArrayList<>();

    @Override
    String answer(RepoGraph graph, int budgetChars) {
        return graph.search(bounded(SearchQuery.of(String.join(" ", words)))).toText(budgetChars);
    }

    @Override
    String asTool(ObjectNode arguments) {
        bounded(arguments).put("query", String.join(" ", words));
        return "repo.search";
    }
}
