package dev.tandem.core.run;

import static dev.tandem.core.run.Direct.json;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tandem.core.agent.Permission;
import dev.tandem.core.fleet.Fleet;
import dev.tandem.core.memory.FileMemoryStore;
import dev.tandem.core.memory.MemoryScope;
import dev.tandem.core.session.FileSessionStore;
import dev.tandem.core.session.NewSession;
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

class GuardedFilesTest {
    @TempDir
    Path root;

    private void write(String path) throws IOException {
        Files.createDirectories(root.resolve(path).getParent());
        Files.writeString(root.resolve(path), "walrus\n");
    }

    private void assertGuarded(Tandem tandem, String path) throws InterruptedException {
        assertThat(tandem.permission("read", json("path", path))).as(path).isEqualTo(Permission.ASK);
        assertThat(tandem.execute("grep", json("pattern", ".", "path", path)).output())
                .as(path)
                .startsWith("No lines match.");
    }

    @Test
    void readAsksAboutASecretFileAndGrepSkipsIt() throws Exception {
        try (Tandem tandem = Direct.in(root).build()) {
            for (String path : """
                    .env .env-prod .env_local .ENV.Local .env~ prod.env app.env.bak env.production .dev.vars
                    .dev.vars.staging .flaskenv .Renviron .secrets secrets.yaml secrets.prod.json db-credentials.json
                    credentials.csv secrets.txt secrets.py config/secrets/db_password client_secret_12.json
                    example.key server.key.old id_rsa id_ed25519_work terraform.tfstate.backup prod.tfvars.json
                    .aws/config a/.ssh/config .docker/config.json .vault-token _netrc .tandem/runs/r/status.json
                    secrets/prod/db.yaml passwords.txt api_key.txt github-token.txt auth.json .composer/auth.json
                    service-account.json shop-firebase-adminsdk-1a.json .yarnrc.yml
                    """.strip().split("\\s+", -1)) {
                write(path);
                assertGuarded(tandem, path);
            }
        }
    }

    @Test
    void templatesAndCodeAboutSecretsAreOrdinaryFiles() {
        try (Tandem tandem = Direct.in(root).build()) {
            for (String path : """
                    .env.example .env.local.sample .env-template secrets.example.yaml secrets.yaml.dist id_rsa.pub
                    Secrets.java credentials.go secrets/vault.py secret-scanning.yml docs/secrets.md env env.ts
                    vite.env.ts .local keys.json app.prod.yaml locales/en/auth.json lang/passwords.json tokens.txt
                    k8s/service-account.yaml
                    """.strip().split("\\s+", -1)) {
                assertThat(tandem.permission("read", json("path", path)))
                        .as(path)
                        .isEqualTo(Permission.ALLOW);
            }
        }
    }

    @Test
    @DisabledOnOs(value = OS.WINDOWS, disabledReason = "Windows has no POSIX permissions")
    void storesThatTheRuntimeWasNeverToldOfAreGuardedAndPrivate() throws Exception {
        FileSessionStore.open(root.resolve("state"))
                .create(NewSession.of("build").withId("a"), List.of());
        FileMemoryStore.open(root.resolve("notes")).put(MemoryScope.session("a"), "walrus");
        Fleet.builder(root.resolve("crew")).open().close();

        try (Tandem tandem = Direct.in(root).build();
                Stream<Path> stored = Files.walk(root).skip(1)) {
            for (Path path : stored.toList()) {
                assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(path)))
                        .as("%s", path)
                        .endsWith("------");
            }
            write("crew/agents/k3x9pq/instructions.md");
            write("notes/storage/memory/any.jsonl");
            assertGuarded(tandem, "state/storage/session/a.jsonl");
            assertGuarded(tandem, "notes/storage/memory/any.jsonl");
            assertGuarded(tandem, "crew/agents/k3x9pq/instructions.md");
            assertThat(tandem.permission("read", json("path", "state/mine.txt")))
                    .isEqualTo(Permission.ALLOW);
        }
    }

    @Test
    @DisabledOnOs(value = OS.WINDOWS, disabledReason = "Windows has no POSIX permissions")
    void stateThatWasStoredWithoutAMarkerIsGuardedOnceItIsOpened() throws Exception {
        List<String> stored =
                List.of("state/storage/session/.lock", "state/storage/memory/.lock", "runs/r/blackboard.json");
        for (String path : stored) {
            write(path);
        }
        write("runs/training/loss.csv");

        try (Tandem tandem = Direct.in(root)
                .sessions(FileSessionStore.open(root.resolve("state")))
                .memory(FileMemoryStore.open(root.resolve("state")))
                .runDirectory(root.resolve("runs"))
                .build()) {
            for (String path : stored) {
                assertGuarded(tandem, path);
                assertThat(Files.getPosixFilePermissions(root.resolve(path).getParent()))
                        .isEqualTo(PosixFilePermissions.fromString("rwx------"));
            }
            assertThat(tandem.permission("read", json("path", "runs/training/loss.csv")))
                    .isEqualTo(Permission.ALLOW);
        }
    }
}
