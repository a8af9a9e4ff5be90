package dev.tandem.engine.serve;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.openqa.selenium.Keys;
import org.openqa.selenium.OutputType;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;
import org.openqa.selenium.interactions.Actions;

/** Headless Chromium, worked by the keyboard. */
final class Browser implements AutoCloseable {
    private static final int MAX_TABS = 80;

    final ChromeDriver driver;

    Browser(Path profile) {
        ChromeOptions options = new ChromeOptions()
                .setBinary(Sandbox.find("chromium").toFile())
                .addArguments(
                        "--headless",
                        "--disable-gpu",
                        "--disable-quic",
                        "--no-first-run",
                        "--disable-background-networking",
                        "--disable-component-update",
                        "--disable-sync",
                        "--disable-dev-shm-usage",
                        "--no-proxy-server",
                        "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
                        "--window-size=1400,900",
                        "--user-data-dir=" + profile);
        if (System.getProperty("user.name").equals("root")) {
            options.addArguments("--no-sandbox");
        }
        options.setCapability("goog:loggingPrefs", Map.of("browser", "SEVERE"));
        driver = new ChromeDriver(
                new ChromeDriverService.Builder()
                        .usingDriverExecutable(Sandbox.find("chromedriver").toFile())
                        .withTimeout(Sandbox.PATIENCE)
                        .build(),
                options);
    }

    /** Types into whatever has the focus. */
    void type(CharSequence... keys) {
        new Actions(driver).sendKeys(keys).perform();
    }

    void chord(Keys modifier, CharSequence key) {
        new Actions(driver).keyDown(modifier).sendKeys(key).keyUp(modifier).perform();
    }

    /** Tabs to the control whose label starts so, and presses Enter. */
    void press(String label) throws Exception {
        for (int tabs = 0; !focused().startsWith(label); tabs++) {
            assertThat(tabs).as("the Tab presses to reach %s", label).isLessThan(MAX_TABS);
            type(Keys.TAB);
        }
        Sandbox.await(
                label + " to be enabled",
                () -> driver.executeScript("return document.activeElement.ariaDisabled") == null);
        type(Keys.ENTER);
    }

    /** Presses a button that asks whether the user is sure, and says yes. */
    void confirm(String label) throws Exception {
        press(label);
        driver.switchTo().alert().accept();
    }

    Object run(String script, Object... arguments) {
        return driver.executeScript(script, arguments);
    }

    /** How often the browser has laid the page out. */
    long layouts() {
        driver.executeCdpCommand("Performance.enable", Map.of());
        return Served.JSON
                .valueToTree(driver.executeCdpCommand("Performance.getMetrics", Map.of()))
                .path("metrics")
                .valueStream()
                .filter(metric -> metric.path("name").asText().equals("LayoutCount"))
                .findFirst()
                .orElseThrow()
                .path("value")
                .asLong();
    }

    String focused() {
        return ""
                + driver.executeScript(
                        "const e = document.activeElement; return e.matches('a, button, summary') ? e.ariaLabel ?? e.textContent : ''");
    }

    String text(String selector) {
        return ""
                + driver.executeScript(
                        "return [...document.querySelectorAll(arguments[0])].map(e => e.value || e.textContent).join('\\n')",
                        selector);
    }

    void await(String selector, String text) throws Exception {
        try {
            Sandbox.await(text + " in " + selector, () -> text(selector).contains(text));
        } catch (AssertionError e) {
            throw new AssertionError("%s%nThe page says: %s%n%s".formatted(e.getMessage(), text("body"), errors()), e);
        }
    }

    /** What scripts and the content security policy have complained of. Refused requests are not counted. */
    List<String> errors() {
        return driver.manage().logs().get("browser").getAll().stream()
                .map(entry -> entry.getMessage())
                .filter(message -> !message.contains("Failed to load resource"))
                .toList();
    }

    /** Leaves a picture in {@code target/screenshots}, for a person to look at. */
    void screenshot(String name) throws IOException {
        Files.write(
                Files.createDirectories(Path.of("target", "screenshots")).resolve(name + ".png"),
                driver.getScreenshotAs(OutputType.BYTES));
    }

    @Override
    public void close() {
        driver.quit();
    }
}
