package host;

import dev.tandem.core.agent.Agents;
import dev.tandem.core.message.Message;
import dev.tandem.core.message.ToolCallPart;
import dev.tandem.core.model.Model;
import dev.tandem.core.model.ModelResponse;
import dev.tandem.core.run.RunRequest;
import dev.tandem.core.run.Tandem;
import dev.tandem.core.session.FileSessionStore;
import dev.tandem.providers.ModelProvider;
import dev.tandem.providers.Providers;
import dev.tandem.repograph.ContextBundle;
import dev.tandem.repograph.RepoGraph;
import dev.tandem.repograph.RepoOptions;
import java.nio.file.Path;
import java.util.List;

/** What each outside project does in its working directory: the README's example, then an agent on the same graph. */
public final class Job {
    /** Asks the graph once, and answers with what it said. */
    private static final Model MODEL = (request, listener) -> {
        Message last = request.messages().get(request.messages().size() - 1);
        return ModelResponse.of(
                last.toolResults().isEmpty()
                        ? Message.assistant(ToolCallPart.of("1", "repo.symbol", "{\"query\": \"Clock.now\"}"))
                        : Message.assistant(last.toolResults().get(0).output()));
    };

    private Job() {}

    public static void main(String[] args) throws InterruptedException {
        System.out.print(report());
    }

    static String report() throws InterruptedException {
        StringBuilder report = new StringBuilder();
        Path root = Path.of(".");
        // A worker must start from this packaging, and give the same answer. No index is stored yet, so it must parse.
        try (RepoGraph here = RepoGraph.open(root);
                RepoGraph there = RepoGraph.open(root, RepoOptions.defaults().parseInWorker())) {
            boolean started = ProcessHandle.current().children().anyMatch(Job::isJava);
            report.append("Parsed in a worker: ").append(started && bundle(there).equals(bundle(here))).append('\n');
        }
        // The README's example goes here.
        try (RepoGraph graph = RepoGraph.open(root);
                Tandem tandem = Tandem.builder(MODEL)
                        .workspace(root)
                        .tools(graph.tools())
                        .agents(Agents.builder()
                                .text("finder", "---\nmode: primary\n---\nFind it.")
                                .build())
                        .sessions(FileSessionStore.open(root.resolve("../state")))
                        .build()) {
            String answer = tandem.run(RunRequest.of("What tells the time?").withAgent("finder"))
                    .text();
            report.append("\nThe agent found it: ").append(answer.contains("public long now()"));
            report.append("\nTOML: ").append(graph.search("cache.entries").items().get(0).label());
            report.append("\nSkipped: ").append(graph.summary().skipped());
        }
        return report + "\nProviders: " + Providers.discover().ids(ModelProvider.class) + "\n";
    }

    private static boolean isJava(ProcessHandle process) {
        return process.info().command().orElse("").endsWith("java");
    }

    private static String bundle(RepoGraph graph) {
        return graph.contextBundle("Cache.resize keeps expired entries").toMarkdown();
    }
}
