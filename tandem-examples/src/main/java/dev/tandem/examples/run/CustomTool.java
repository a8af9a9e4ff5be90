package dev.tandem.examples.run;

import dev.tandem.core.model.Model;
import dev.tandem.core.run.Approver;
import dev.tandem.core.run.RunEvent;
import dev.tandem.core.run.RunRequest;
import dev.tandem.core.run.Tandem;
import dev.tandem.core.tool.Description;
import dev.tandem.core.tool.Tool;
import dev.tandem.core.tool.Tools;
import dev.tandem.testkit.model.Reply;
import dev.tandem.testkit.model.ScriptedModel;
import java.util.Optional;

/** A tool of your own, an approval, and a run's events. A script stands in for the model. */
public final class CustomTool {
    record Closing(@Description("Such as PAY-12") String ticket, Optional<String> comment) {}

    private CustomTool() {}

    public static void main(String[] args) {
        Tool close = Tools.of(
                "close_ticket", "Closes a ticket.", Closing.class, closing -> closing.ticket() + " is closed.");
        Model model = ScriptedModel.of(request -> request.toolResults().isEmpty()
                ? Reply.call("close_ticket", "{\"ticket\": \"PAY-12\"}")
                : Reply.text(request.toolResults().get(0).output()));

        try (Tandem tandem =
                Tandem.builder(model).tool(close).approver(Approver.DEFERRED).build()) {
            for (RunEvent event :
                    tandem.start(RunRequest.of("Close the payments ticket")).events()) {
                if (event instanceof RunEvent.ApprovalRequested asked) {
                    System.out.println("Approving " + asked.approval());
                    asked.approval().allow();
                } else if (event instanceof RunEvent.TextDelta delta) {
                    System.out.print(delta.text());
                }
            }
            System.out.println();
        }
    }
}
