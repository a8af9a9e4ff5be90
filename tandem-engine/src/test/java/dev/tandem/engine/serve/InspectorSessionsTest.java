package dev.tandem.engine.serve;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.openqa.selenium.By;
import org.openqa.selenium.Keys;

/** The sessions view, without a mouse. */
class InspectorSessionsTest extends InspectorFixture {
    @Test
    void sessionsShowLiveTextApprovalsTheTeamAndTheWindow() throws Exception {
        browser.chord(Keys.ALT, "2");
        browser.await(".empty", "Talk to an agent");
        browser.press("New session");
        browser.await(".heading", "Untitled");
        browser.type("delegate write team.txt", Keys.ENTER);
        browser.await(".approval", "general wants to use write");
        browser.await(".team ul", "general askingMay it use write? team.txt");
        browser.driver.navigate().refresh();
        browser.await(".approval", "team.txt");
        browser.screenshot("session-approval");
        browser.press("Allow once");
        browser.await(".call", "completed");
        browser.await(".heading", "idle");
        assertThat(sandbox.project.resolve("team.txt")).exists();
        assertThat(browser.text(".bubble.user")).isEqualTo("delegate write team.txt");
        assertThat(browser.text(".window")).contains("history", "Nothing was cut");

        String session =
                "/session/" + server.get("/session?roots=true").at("/0/id").asText();
        for (int turn = 0; turn < 5; turn++) {
            server.post(session + "/prompt_sync", Served.prompt(MARKUP + "\\n" + "many words here ".repeat(600)))
                    .ok();
        }
        browser.await(".bubble.assistant", "You said: " + MARKUP);
        browser.await(".window .cut", "left out");

        browser.type("stall", Keys.ENTER);
        browser.await(".draft", "Thinking it over");
        browser.screenshot("session-live");
        browser.press("Cancel");
        browser.await(".note", "Cancelled");
        assertThat(browser.text(".draft")).contains("Thinking it over", "not stored");
    }

    /** Gives the session's path. */
    private static String openNew() throws Exception {
        String id = server.post("/session", "{}").json().path("id").asText();
        browser.driver.get(server.url + "/#sessions/" + id);
        browser.await(".heading", "Untitled");
        return "/session/" + id;
    }

    @Test
    void aDoubleClickAnswersOnlyTheQuestionThatWasRead() throws Exception {
        openNew();
        browser.type("both", Keys.ENTER);
        browser.await(".approval", "both.txt");
        // The second click falls on the next question as soon as that is there.
        browser.run("""
                new MutationObserver((changes, observer) => {
                  if (!document.querySelector('.approval')?.textContent.includes('ran.txt')) return;
                  observer.disconnect();
                  document.querySelector('.approval button').click();
                }).observe(document.body, {childList: true, subtree: true})""");
        browser.press("Allow once");
        browser.await(".approval", "ran.txt");

        browser.press("Reject");

        browser.await(".call", "denied");
        assertThat(sandbox.project.resolve("ran.txt")).doesNotExist();
    }

    @Test
    void aLongWriteShowsItsPathItsDiffAndTheButtonsAndCanBeUndone() throws Exception {
        Path file = sandbox.write("long.txt", "kept\nan old line\n");
        openNew();
        browser.type("long long.txt", Keys.ENTER);
        browser.await(".approval .removed", "-an old line");
        browser.screenshot("session-diff-approval");

        assertThat(browser.run("""
                return ['.target', '.approval .removed', '.approval button'].every(selector => {
                  const node = document.querySelector(selector), {left, top} = node.getBoundingClientRect();
                  return document.elementFromPoint(left + 9, top + 9) === node;
                })""")).isEqualTo(true);
        browser.press("Allow once");
        browser.await(".usage", "$");
        browser.await(".heading", "idle");
        browser.press("Changes");
        browser.await(".page .added", "+a new line");
        browser.screenshot("session-changes");
        browser.confirm("Undo");
        browser.await(".page", "1 file put back");
        assertThat(file).hasContent("kept\nan old line\n");
    }

    @Test
    void howARunEndedStandsAfterItsPromptAndOutlastsAReload() throws Exception {
        String session = openNew();
        for (String prompt : List.of("truncate", "plan", "unauthorized", "And now?")) {
            server.post(session + "/prompt_sync", Served.prompt(prompt));
        }
        browser.driver.navigate().refresh();
        browser.await(".heading", "failed");

        assertThat(browser.text(".transcript > *"))
                .containsSubsequence(
                        "truncate",
                        "Half of an",
                        "cut short",
                        "plan",
                        "unauthorized",
                        "Bad key",
                        "And now?",
                        "Bad key");
        assertThat(browser.text(".todo li")).isEqualTo("☑ Weigh it\n☐ Ship it");
        browser.screenshot("session-failures");
    }

    @Test
    void aLongStreamCostsFewLayoutsAndTakesAMessage() throws Exception {
        openNew();
        browser.type("stall", Keys.ENTER);
        browser.await(".draft", "Thinking it over");
        long before = browser.layouts();
        // A test's server sends in bursts. These deltas come one at a time, as from a real model.
        browser.run(
                "return (async () => { for (let i = 0; i < 1500; i++) await document.querySelector('.draft .bubble').append('word '); })()");

        assertThat(browser.layouts() - before).isLessThan(20);
        browser.await(".heading", "running");
        browser.type("Be brief", Keys.ENTER);
        browser.await(".note", "Sent into the run, which reads it at its next step: Be brief");
        browser.press("Cancel");
    }

    @Test
    void theTextTheSessionAndItsQuestionOutlastARestart() throws Exception {
        openNew();
        browser.type("write later.txt", Keys.ENTER);
        browser.await(".approval", "later.txt");
        browser.type("Half a thought");
        browser.chord(Keys.ALT, "1");
        browser.await(".detail", "Map of the repository");
        browser.chord(Keys.ALT, "2");
        browser.await("textarea", "Half a thought");

        String port = server.url.replaceFirst(".*:", "");
        server.stop();
        browser.await("#alert", "cannot be reached");
        server = Served.withModel(
                sandbox,
                model,
                Stream.concat(Stream.of(FLAGS), Stream.of("--port", port)).toArray(String[]::new));
        Sandbox.await(
                "the banner to go",
                () -> !browser.driver.findElement(By.id("alert")).isDisplayed());
        browser.driver.navigate().refresh();
        browser.await(".heading", "Resume");

        assertThat(browser.text("textarea")).isEqualTo("Half a thought");
        browser.press("Resume");
        browser.await(".heading", "Cancel");
        browser.press("Allow once");
        browser.await(".bubble.assistant", "The tool said: Created later.txt");
    }

    @Test
    void aSessionThatIsDeletedElsewhereLosesItsButtons() throws Exception {
        server.send("DELETE", openNew(), "");

        browser.await(".talk", "This session was deleted");
        assertThat(browser.text(".talk button")).isEmpty();
    }
}
