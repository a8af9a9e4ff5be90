package dev.tandem.engine.serve;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tandem.testkit.model.ModelServer;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.openqa.selenium.By;
import org.openqa.selenium.Keys;

/** The three views, without a mouse. */
@Tag("external")
class InspectorTest {
    private static final String MARKUP = "<img src=x onerror=alert(1)>";

    private static Sandbox sandbox;
    private static ModelServer model;
    private static Served server;
    private static Browser browser;

    @BeforeAll
    static void start(@TempDir Path scratch) throws Exception {
        sandbox = new Sandbox(scratch);
        sandbox.installFakeClaude();
        sandbox.write(
                "src/main/java/shop/" + MARKUP + ".java",
                "package shop;\nclass Odd { void use(Cache cache) { cache.resize(2); } }\n");
        model = ModelServer.start(new Actor());
        server = Served.withModel(sandbox, model, "--context-window", "12000");
        browser = new Browser(scratch.resolve("profile"));
    }

    @AfterAll
    static void stop() {
        try (Served served = server;
                ModelServer scripted = model) {
            browser.close();
        }
    }

    @BeforeEach
    void open() throws Exception {
        browser.driver.get("about:blank");
        browser.driver.get(server.url + "/#token=" + server.token);
        browser.await(".empty", "Type a task");
    }

    @AfterEach
    void nothingBecameMarkupOrCameFromElsewhere() {
        assertThat(browser.driver.findElements(By.cssSelector("main img, .bubble *")))
                .isEmpty();
        assertThat(browser.errors()).isEmpty();
        assertThat(
                        browser.driver.executeScript(
                                "return performance.getEntriesByType('resource').every(each => each.name.startsWith(location.origin))"))
                .isEqualTo(true);
    }

    @Test
    void asksForTheTokenAndKeepsItOutOfTheAddress() throws Exception {
        assertThat(browser.driver.getCurrentUrl()).doesNotContain(server.token);
        browser.driver.executeScript("sessionStorage.clear()");
        browser.driver.navigate().refresh();
        browser.await("main", "Enter the API token");
        browser.type("tk_wrong", Keys.ENTER);
        browser.await("#alert", "The API token is wrong");
        browser.type(server.token, Keys.ENTER);
        browser.await(".empty", "Type a task");
    }

    @Test
    void repoShowsRanksReasonsSpansAndSurroundings() throws Exception {
        browser.screenshot("repo-empty");
        browser.type(Sandbox.TASK + " in " + Sandbox.CACHE, Keys.ENTER);
        browser.await(".ranked li:first-child strong", "Cache.java");
        browser.await(".source", "Drops expired entries " + MARKUP);
        browser.await(".drawing .users", "Store.java");
        assertThat(browser.text(".drawing .users")).contains(MARKUP);
        assertThat(browser.text(".drawing .uses")).contains("Clock.java");
        assertThat(browser.text(".drawing .tests")).contains("CacheTest.java");
        assertThat(browser.text(".evidence")).contains("+");
        String light = browser.driver.findElement(By.tagName("body")).getCssValue("background-color");
        browser.press("Dark");
        assertThat(browser.driver.findElement(By.tagName("body")).getCssValue("background-color"))
                .isNotEqualTo(light);
        browser.screenshot("repo-dark");
        browser.press("Light");
        browser.press("src/main/java/shop/Clock.java");
        browser.await(".detail h2", "Clock.java");
    }

    @Test
    void sessionsShowLiveTextApprovalsTheTeamAndTheWindow() throws Exception {
        browser.chord(Keys.ALT, "2");
        browser.await(".empty", "Talk to an agent");
        browser.press("New session");
        browser.await(".heading", "Untitled");
        browser.type("delegate write team.txt", Keys.ENTER);
        browser.await(".approval", "general wants to use write");
        browser.await(".team ul", "general");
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
    }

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
        browser.press("Stop");
        browser.await(".note", "Stopped");
        browser.await(".card", "idle");
    }
}
