package dev.tandem.examples.run;

import dev.tandem.core.agent.Agents;
import dev.tandem.core.message.ToolResultPart;
import dev.tandem.core.model.Model;
import dev.tandem.core.run.RunRequest;
import dev.tandem.core.run.Tandem;
import dev.tandem.testkit.model.Reply;
import dev.tandem.testkit.model.ScriptedModel;
import java.nio.file.Path;
import java.util.stream.Collectors;

/** An agent defined in Markdown, which can read the given folder and not change it. A script stands in for the model. */
public final class Reviewer {
    private static final String AGENT = """
            ---
            mode: primary
            tools: [read, scan]
            ---
            Review the code. Report faults with their file and line.
            """;

    private Reviewer() {}

    public static void main(String[] args) throws InterruptedException {
        Model model = ScriptedModel.of(request -> request.toolResults().isEmpty()
                ? Reply.call("grep", "{\"pattern\": \"printStackTrace\"}")
                        .andCall("write", "{\"path\": \"REVIEW.md\", \"content\": \"\"}")
                : Reply.text(request.toolResults().stream()
                        .map(ToolResultPart::output)
                        .collect(Collectors.joining("\n"))));

        try (Tandem tandem = Tandem.builder(model)
                .workspace(Path.of(args.length > 0 ? args[0] : "."))
                .agents(Agents.builder().text("reviewer", AGENT).build())
                .build()) {
            System.out.println(
                    tandem.run(RunRequest.of("Look for swallowed errors").withAgent("reviewer")));
        }
    }
}
