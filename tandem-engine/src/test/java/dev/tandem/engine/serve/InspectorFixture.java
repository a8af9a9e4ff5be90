package dev.tandem.engine.serve;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tandem.testkit.model.ModelServer;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.openqa.selenium.By;

/** A server with a scripted model, and a browser on its inspector. Each test starts at the repo view, with nothing remembered. */
@Tag("external")
abstract class InspectorFixture {
    static final String MARKUP = "<img src=x onerror=alert(1)>";

    static final String[] FLAGS = {"--context-window", "12000", "--prices", "3,15"};

    static Sandbox sandbox;
    static ModelServer model;
    static Served server;
    static Browser browser;

    @BeforeAll
    static void start(@TempDir Path scratch) throws Exception {
        sandbox = new Sandbox(scratch);
        sandbox.installFakeClaude();
        sandbox.write(
                "src/main/java/shop/" + MARKUP + ".java",
                "package shop;\nclass Odd { void use(Cache cache) { cache.resize(2); } }\n");
        model = ModelServer.start(new Actor());
        server = Served.withModel(sandbox, model, FLAGS);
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
        browser.driver.get(server.url + "/inspector/icon.svg");
        browser.run("sessionStorage.clear()");
        browser.driver.get(server.url + "/#token=" + server.token);
        browser.await(".detail", "Map of the repository");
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
}
