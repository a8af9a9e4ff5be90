package dev.tandem.examples;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tandem.testkit.model.Api;
import dev.tandem.testkit.model.ModelServer;
import dev.tandem.testkit.model.Reply;
import dev.tandem.testkit.model.SeenRequest;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Three real Claude Code processes, with only the model scripted. */
@Tag("external")
@Timeout(300)
class BossAndWorkersTest {
    @TempDir
    Path project;

    @TempDir
    Path home;

    @Test
    void theBossHearsFromBothWorkers() throws Exception {
        String installed = System.getenv("TANDEM_CODING_CLIS");
        assertThat(installed)
                .as("TANDEM_CODING_CLIS; source .ci/install/coding-clis.sh")
                .isNotNull();
        String commit = "git init -q; git -c user.name=t -c user.email=t@example.com commit -qm 1 --allow-empty";
        assertThat(new ProcessBuilder("sh", "-c", commit)
                        .directory(project.toFile())
                        .start()
                        .waitFor())
                .isZero();
        List<String> printed = new ArrayList<>();
        try (ModelServer server = ModelServer.start(this::reply)) {
            Map<String, String> environment = Map.of(
                    "HOME",
                    home.toString(),
                    "TMPDIR",
                    home.toString(),
                    "PATH",
                    home.toString(),
                    "ANTHROPIC_BASE_URL",
                    server.baseUrl(Api.MESSAGES).toString(),
                    "ANTHROPIC_API_KEY",
                    "loopback",
                    "CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC",
                    "1",
                    "DISABLE_TELEMETRY",
                    "1",
                    "DISABLE_AUTOUPDATER",
                    "1");

            BossAndWorkers.run(
                    "claude",
                    Path.of(installed, "node_modules/.bin/claude"),
                    environment,
                    project,
                    "Add a greeting",
                    printed::add);

            assertThat(server.rejections()).isEmpty();
        }
        assertThat(printed)
                .startsWith("To Ada: Write it", "To Alan: Review the plan")
                .contains("Grace: Heard: Written", "Grace: Heard: Sound");
        assertThat(printed).anyMatch(text -> text.contains("+++ b/hello.txt\n@@ -0,0 +1 @@\n+hello"));
        assertThat(project.resolve("hello.txt")).doesNotExist();
    }

    private Reply reply(SeenRequest request) {
        String text = request.userText();
        Matcher report = Pattern.compile("Answer:\n(\\w+)").matcher(text);
        if (report.find()) {
            return Reply.text("Heard: " + report.group(1));
        } else if (text.contains("Add a greeting")) {
            return Reply.text(order(text, "Ada", "Write it") + order(text, "Alan", "Review the plan"));
        } else if (text.contains("Write it")) {
            return Reply.call("Write", "{\"file_path\":\"hello.txt\",\"content\":\"hello\"}");
        }
        return Reply.text(request.toolResults().isEmpty() ? "Sound" : "Written");
    }

    private static String order(String roster, String name, String task) {
        String id = Pattern.compile("- (\\w+): " + name)
                .matcher(roster)
                .results()
                .findFirst()
                .orElseThrow()
                .group(1);
        return "```delegation\n{\"agent\":\"%s\",\"task\":\"%s\"}\n```\n".formatted(id, task);
    }
}
