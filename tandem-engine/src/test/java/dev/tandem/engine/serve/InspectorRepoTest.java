package dev.tandem.engine.serve;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.openqa.selenium.By;
import org.openqa.selenium.Dimension;
import org.openqa.selenium.Keys;

/** The repo view, without a mouse. */
class InspectorRepoTest extends InspectorFixture {
    @Test
    void asksForTheTokenAndKeepsItOutOfTheAddress() throws Exception {
        assertThat(browser.driver.getCurrentUrl()).doesNotContain(server.token);
        browser.driver.executeScript("sessionStorage.clear()");
        browser.driver.navigate().refresh();
        browser.await("main", "Enter the API token");
        browser.type("tk_wrong", Keys.ENTER);
        browser.await("#alert", "The API token is wrong");
        browser.type(server.token, Keys.ENTER);
        browser.await(".detail", "Map of the repository");
    }

    @Test
    void repoShowsRanksReasonsSpansAndSurroundings() throws Exception {
        browser.screenshot("repo-map");
        browser.type(Sandbox.TASK + " in " + Sandbox.CACHE, Keys.ENTER);
        browser.await(".ranked li:first-child strong", "Cache.java");
        browser.await(".bundle", "Read first");
        browser.screenshot("repo-bundle");
        browser.press("1Cache.java");
        browser.await(".span .source", "Drops expired entries " + MARKUP);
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
        browser.await(".source .keyword", "return");
        browser.driver.navigate().back();
        browser.await(".detail h2", "Cache.java");
    }

    private static void visit(String page) throws Exception {
        browser.driver.get(server.url + "/#repo?" + page);
    }

    @Test
    void aBundleIsExactlyWhatAModelWouldGetAndCanBeCopied() throws Exception {
        browser.type("  ", Keys.ENTER);
        assertThat(browser.run("return document.querySelector('textarea').validationMessage"))
                .isEqualTo("Type something other than spaces.");
        browser.type(Keys.BACK_SPACE, Keys.BACK_SPACE, Sandbox.TASK, Keys.ENTER);
        browser.await(".bundle", "Read first");
        String bundle = server.tool("repo.context_bundle", "{'task':'%s'}".formatted(Sandbox.TASK))
                .json()
                .path("output")
                .asText();

        assertThat(browser.text(".bundle")).isEqualTo(bundle);
        assertThat(browser.text(".sureness")).containsPattern("is \\d+% likely");
        assertThat(browser.text(".detail").replace(",", "")).contains(bundle.length() + " of 6000 characters");
        browser.press("Copy");
        browser.await(".detail", "Copied.");
    }

    @Test
    void aSymbolHasItsOwnSourceCallersAndTests() throws Exception {
        browser.type(Keys.TAB, Keys.TAB, "resize", Keys.ENTER);
        browser.await(".detail h2", "Cache.resize");
        browser.driver.navigate().refresh();
        browser.await(".detail", "Tests that call it · 1");

        assertThat(browser.text(".source")).contains("clock.now()").doesNotContain("class Cache");
        assertThat(browser.text(".rows")).contains("Store.grow", "CacheTest.shrinks");
        browser.screenshot("repo-symbol");
        browser.press("now");
        browser.await(".detail h2", "Clock.now");
    }

    @Test
    void linesAreThoseOfTheFileAsItIsNow() throws Exception {
        Path file =
                sandbox.write("src/main/java/shop/Tide.java", "class Tide {\n    int ebbHeight() { return 7; }\n}\n");
        browser.type("The ebbHeight of a Tide is wrong", Keys.ENTER);
        browser.await(".ranked li:first-child strong", "Tide.java");
        Files.writeString(file, "// filler\n".repeat(100) + Files.readString(file));

        browser.press("1Tide.java");

        browser.await(".span .source", "102    int ebbHeight()");
    }

    @Test
    void countsAndListsEveryNeighbourOfABusyFile() throws Exception {
        StringBuilder hub = new StringBuilder("package busy;\nclass Hub {\n");
        for (int i = 0; i < 9; i++) {
            sandbox.write("busy/Part" + i + ".java", "package busy;\nclass Part" + i + " {}\n");
            sandbox.write(
                    "busy/test/Use" + i + "Test.java",
                    "package busy;\nclass Use%sTest { void runs() { new Hub(); } }\n".formatted(i));
            hub.append("Part%1$s part%1$s;\n".formatted(i));
        }
        IntStream.range(0, 600).forEach(i -> hub.append("int field" + i + ";\n"));
        sandbox.write("busy/Hub.java", hub + "}\n");

        visit("file=busy/Hub.java");

        browser.await(".drawing", "It uses · 7 of 9");
        browser.press("Tests to run · 9");
        browser.press("Use8Test.java");
        browser.await(".detail h2", "Use8Test.java");
        browser.await(".files", "It uses · 1");
        browser.driver.manage().window().setSize(new Dimension(400, 800));
        try {
            browser.screenshot("repo-phone");
            assertThat(browser.driver.findElement(By.className("drawing")).isDisplayed())
                    .isFalse();
            assertThat(browser.run("return document.documentElement.scrollWidth <= innerWidth"))
                    .isEqualTo(true);
        } finally {
            browser.driver.manage().window().setSize(new Dimension(1400, 900));
        }
    }

    @Test
    void routesOutlinesAndPathsCanBeBrowsed() throws Exception {
        sandbox.write(
                "src/main/java/shop/Web.java",
                "package shop;\nclass Web {\n@GetMapping(\"/carts/{id}\")\nlong show() { return new Clock().now(); }\n}\n");

        browser.press("Routes");
        browser.await(".rows", "GET /carts/{id} -> Web.show");
        browser.press("GET /carts/{id}");
        browser.await(".source", "long show()");
        browser.press("src/main/java/shop/Web.java");
        browser.await(".detail", "Outline · 3");
        browser.press("Path");
        browser.await(".detail h2", "Path");
        browser.press("Find chains");
        browser.type("GET /carts/7", Keys.TAB, "Clock.now", Keys.ENTER);
        browser.await("ol.rows", "Web.show → Clock.now");
    }
}
