package dev.tandem.engine.serve;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.openqa.selenium.Keys;

/** The fleet view, without a mouse. */
class InspectorFleetTest extends InspectorFixture {
    @Test
    void fleetSpawnsSendsSnapshotsAndStops() throws Exception {
        browser.chord(Keys.ALT, "3");
        browser.await(".cards", "No agents yet");
        browser.await(".spawn", "Spawn an agent");
        browser.type("Ada", Keys.TAB, "codex");
        browser.press("Spawn");
        browser.await("#alert", "The program 'codex' is in none of");
        browser.screenshot("fleet-error");
        browser.driver.navigate().refresh();
        browser.await(".spawn", "Spawn an agent");
        browser.type("Ada", Keys.TAB, Keys.TAB, Keys.ARROW_DOWN);
        browser.press("Spawn");
        browser.await(".heading", "Ada");
        browser.type("Be sure to ask", Keys.ENTER);
        browser.await(".card", "asking");
        browser.press("Allow");
        browser.await(".bubble.assistant", "<i>Fine</i>");
        browser.await(".card", "500 of 2,000 tokens");
        browser.await(".heading", "idle");
        assertThat(browser.text(".card"))
                .contains(server.get("/fleet/options").at("/classes/0/name").asText());
        browser.type("Be sure to wait", Keys.ENTER);
        browser.await(".bubble.assistant", "Waiting");
        browser.await(".heading", "working");
        browser.press("Snapshot");
        browser.await(".snapshots", "1 file");
        browser.screenshot("fleet");
        server.post("/fleet/" + server.get("/fleet").at("/0/id").asText() + "/send", "{'text':'From a script'}");
        browser.press("Send");
        browser.type("And then this", Keys.ENTER);
        browser.await(".queued", "And then thisqueued");
        browser.press("Stop");
        browser.await(".note", "Stopped");
        browser.await(".card", "idle");
        browser.driver.navigate().refresh();
        browser.await(".queued", "A message from elsewherenot sent");
        browser.await(".queued", "Edit again");
        browser.press("Edit again");
        assertThat(browser.text("textarea")).isEqualTo("And then this");

        Files.delete(sandbox.project.resolve("made.txt"));
        browser.press("Ada" + browser.text(".snapshots .muted"));
        browser.await(".page", "made.txt");
        browser.press("Restore files");
        browser.await(".page", "1 file restored");
        assertThat(sandbox.project.resolve("made.txt")).exists();
        browser.screenshot("fleet-snapshot");
        browser.confirm("Delete snapshot");
        browser.await(".spawn", "Spawn an agent");
        assertThat(server.get("/snapshot")).isEmpty();
        server.send("DELETE", "/fleet/" + server.get("/fleet").at("/0/id").asText(), "");
    }

    @Test
    void anAgentShowsItsBranchDiffAndCostUntilItIsDeleted() throws Exception {
        sandbox.run(List.of(
                Sandbox.find("git").toString(),
                "-c",
                "user.name=t",
                "-c",
                "user.email=t@example.com",
                "commit",
                "--allow-empty",
                "-m",
                "Start"));
        String id = server.post("/fleet", "{'name':'Bo','provider':'claude','cwd':'.','worktree':true}")
                .ok()
                .path("id")
                .asText();
        browser.driver.get(server.url + "/#fleet/" + id);
        browser.await(".heading", "Bo");
        browser.type("Be sure to ask", Keys.ENTER);
        browser.await(".approval", "make");
        browser.press("Allow");
        browser.await(".card", "$0.25");

        assertThat(browser.text(".side"))
                .contains(server.get("/fleet/" + id).at("/worktree/branch").asText());
        browser.press("Changes");
        browser.await(".page .added", "+made");
        server.send("DELETE", "/fleet/" + id, "");
        browser.await(".talk", "This was deleted");
    }
}
