package dev.tandem.release;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;

/** The small project that the manual's snippets and the stored samples speak of. */
public final class Shop {
    private static final String WHEN = "2026-01-05T09:00:00Z";

    private Shop() {}

    /** Makes it in a new folder, with two commits on {@code main} whose ids are always the same. */
    public static Path create(Path folder) throws IOException, InterruptedException {
        Path shop = Checkout.copy(Checkout.RESOURCES.resolve("shop"), folder);
        Map<String, String> environment = Map.of(
                "PATH",
                System.getenv("PATH"),
                "GIT_CONFIG_NOSYSTEM",
                "1",
                "GIT_AUTHOR_DATE",
                WHEN,
                "GIT_COMMITTER_DATE",
                WHEN);
        String script = """
                git init --quiet --initial-branch main
                git config user.name test
                git config user.email test@example.com
                git add server && git commit --quiet --message 'Retry with a backoff'
                git add . && git commit --quiet --message 'Resize the cache'
                """;
        try (Shell shell = new Shell(script, shop, environment, Files.createTempDirectory(shop.getParent(), "git"))) {
            shell.awaitSuccess();
        }
        return shop;
    }
}
