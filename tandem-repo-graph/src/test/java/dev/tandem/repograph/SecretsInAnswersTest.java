package dev.tandem.repograph;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tandem.core.session.FileSessionStore;
import dev.tandem.core.session.NewSession;
import dev.tandem.core.tool.ToolRequest;
import dev.tandem.core.tool.ToolResult;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** Every secret here is a walrus. */
class SecretsInAnswersTest {
    private static final String SECRET_FILES = """
            //- secrets.yaml
            stripe: walrus
            //- credentials.json
            {"stripe": "walrus"}
            //- .aws/config
            stripe = walrus
            //- .secrets/notes.md
            # Stripe walrus
            //- secrets.py
            def stripe_walrus(): pass
            //- pay.py
            def charge_stripe(): pass
            """;

    @TempDir
    Path root;

    private static ToolResult call(RepoGraph graph, String tool, String arguments) throws InterruptedException {
        return graph.tools().stream()
                .filter(each -> each.spec().name().equals(tool))
                .findFirst()
                .orElseThrow()
                .execute(ToolRequest.of(arguments));
    }

    @Test
    void aSecretFileIsSkippedEvenIfItIsRequired() throws InterruptedException {
        try (RepoGraph graph = Repo.committed(root, SECRET_FILES).open()) {
            ToolResult bundle = call(graph, "repo.context_bundle", """
                    {"task": "Why does stripe fail with secrets.yaml?", "required_files": [".aws/config", "credentials.json"]}""");

            assertThat(bundle.output() + bundle.metadataJson())
                    .contains("charge_stripe", "secrets.yaml (may hold secrets)")
                    .doesNotContain("walrus");
            assertThat(graph.search("walrus").items()).isEmpty();
            assertThat(graph.symbol("stripe_walrus").items()).isEmpty();
            assertThat(graph.impact(List.of("pay.py")).gaps())
                    .containsExactly("Not searched, because it may hold secrets: secrets.py.");
        }
    }

    @Test
    void aSecretFolderCannotBeOpenedAsARepository() throws InterruptedException {
        try (RepoGraph graph = Repo.committed(root, SECRET_FILES).open()) {
            for (String folder : List.of(".aws", ".secrets", ".git")) {
                ToolResult result =
                        call(graph, "repo.search", "{\"query\": \"stripe\", \"repo_path\": \"%s\"}".formatted(folder));

                assertThat(result.output()).startsWith("path denied");
            }
        }
    }

    @Test
    void aStateFolderIsSkippedEvenIfGitTracksIt() {
        FileSessionStore.open(root.resolve("state"))
                .create(NewSession.of("build").withId("walrus"), List.of());
        Repo repo = Repo.committed(root, SECRET_FILES).git("add", "--force", "state");

        try (RepoGraph graph = repo.open()) {
            assertThat(graph.search("walrus").items()).isEmpty();
        }
    }

    @Test
    void aLiteralIsBlankedAndItsCodeAndLinesAreKept() throws InterruptedException {
        Repo repo = Repo.plain(root, """
                //- billing.py
                SECRET_KEY = '''walrus
                walrus'''
                def deploy_billing(password="walrus", port=1):
                    run("mysql -pwalrus billing")
                //- billing.ts
                import {deploy} from 'https://ada:walrus@example.org/billing.ts';
                """);

        try (RepoGraph graph = repo.open()) {
            Symbol deploy = graph.symbol("deploy_billing").items().get(0);
            ToolResult bundle = call(graph, "repo.context_bundle", "{\"task\": \"deploy billing\"}");

            assertThat(deploy.signature()).isEqualTo("def deploy_billing(password=\"***\", port=1)");
            assertThat(deploy.line()).isEqualTo(3);
            assertThat(bundle.output()).contains("run(\"mysql -p*** billing\")");
            assertThat(bundle.metadataJson()).doesNotContain("walrus");
            assertThat(graph.search("walrus").items()).isEmpty();
            assertThat(call(graph, "repo.neighbors", "{\"node_or_path\": \"billing.ts\"}")
                            .metadataJson())
                    .doesNotContain("walrus");
        }
    }

    @Test
    @DisabledOnOs(value = OS.WINDOWS, disabledReason = "Windows has no POSIX permissions")
    void theIndexAndTheSharedCacheAreTheOwnersAlone(@TempDir Path elsewhere) throws IOException {
        Repo repo = Repo.committed(root, Repo.SHOP + SECRET_FILES);
        try (RepoGraph graph =
                RepoGraph.open(repo.root(), RepoOptions.defaults().cacheFolder(elsewhere.resolve("cache")))) {
            graph.index();
        }

        try (Stream<Path> index = Files.walk(root.resolve(".tandem"));
                Stream<Path> cache = Files.walk(elsewhere.resolve("cache"))) {
            assertThat(Stream.concat(index, cache))
                    .anyMatch(path ->
                            path.startsWith(elsewhere) && path.toString().endsWith(".segment"))
                    .allSatisfy(path -> assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(path)))
                            .as("%s", path)
                            .endsWith("------"));
        }
    }
}
