package dev.tandem.core.run;

import static dev.tandem.core.run.Direct.json;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tandem.core.internal.files.Folders;
import dev.tandem.core.internal.files.StateFolders;
import dev.tandem.core.shell.Bubblewrap;
import dev.tandem.core.shell.CommandLauncher;
import dev.tandem.core.tool.ToolResult;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Real bubblewrap, on files and a loopback server that each test sets up. */
@Tag("external")
@Timeout(60)
class SandboxTest {
    private static Bubblewrap sandbox;

    @TempDir
    Path outside;

    private Path root;
    private Policy policy = Policy.standard();

    @BeforeAll
    static void findBubblewrap() {
        sandbox = Bubblewrap.find();
    }

    @BeforeEach
    void makeWorkspace() throws IOException {
        root = Files.createDirectory(outside.resolve("work"));
    }

    private ToolResult bash(CommandLauncher launcher, String command) throws InterruptedException {
        try (Tandem tandem = Direct.in(root)
                .commandLauncher(launcher)
                .policy(policy)
                .shellVariable("HOME", outside.resolve("home").toString())
                .build()) {
            return tandem.execute("bash", json("command", command));
        }
    }

    private String unconfined(String command) throws InterruptedException {
        ToolResult result = bash(CommandLauncher.UNCONFINED, "set -e; " + command);
        assertThat(result.isError()).as(result.output()).isFalse();
        return result.output();
    }

    @Test
    void onlyWritesInTheWorkspaceLastAndNothingElseOfTheUsersIsSeen() throws Exception {
        unconfined("mkdir ~ ../other; echo PRIVATE | tee ~/notes ../other/notes; ln -s ../other link");

        ToolResult result = bash(sandbox, "echo made >in; touch ~/new ../new link/new; cat ~/notes link/notes; exit 3");

        assertThat(result.output()).doesNotContain("PRIVATE").endsWith("[Exit code 3.]");
        assertThat(root.resolve("in")).hasContent("made");
        assertThat(unconfined("find .. -name new; ls -A")).isEqualTo("in\nlink\n");
        assertThat(bash(sandbox, "test -w /usr || test -w /etc || test -w / || grep CapEff /proc/self/status")
                        .output())
                .isEqualTo("CapEff:\t0000000000000000\n");
    }

    @Test
    void guardedFilesAreEmptyAndStayAsTheyAre() throws Exception {
        policy = Policy.standard().deny("read", "customers/*").allow("read", "public.pem");
        StateFolders.create(root.resolve("state"));
        unconfined("""
                mkdir -p app/secrets customers .ssh; echo open | tee public.pem app/code; ln -s app/plain .env.local
                echo PRIVATE | tee .env app/secrets/db.yaml app/plain customers/ada .ssh/config state/log 'a b.key'
                """);
        String tree = "find . -type f -exec cksum {} + | sort";
        String before = unconfined(tree);

        assertThat(bash(sandbox, "grep -rh . .").output()).isEqualTo("open\nopen\n");
        bash(
                sandbox,
                "echo x | tee .env app/secrets/db.yaml customers/new state/log; rm .env; mv app/secrets app/s; mv app b");

        assertThat(unconfined(tree)).isEqualTo(before);
    }

    @Test
    void gitCanBeReadButItsFolderAndTheAgentsCannotBeWrittenOrMade() throws Exception {
        unconfined("""
                git init -q; git remote add origin https://ada:PRIVATE@example.com/r; mkdir -p sub/.claude
                echo 1 | tee a test.pem; git add .; git -c user.name=t -c user.email=t@example.com commit -qm start
                """);

        assertThat(bash(sandbox, "echo 2 >a; git remote -v; git log --format=%s; git diff -U0 a | tail -1")
                        .output())
                .isEqualTo("start\n+2\n");
        bash(sandbox, """
                mkdir -p .opencode .github/agents .github/workflows
                touch .git/hooks/new sub/.claude/new .opencode/new .github/agents/new .github/workflows/new
                """);
        assertThat(unconfined("find . -name new; ls -A . .github"))
                .isEqualTo("./.github/workflows/new\n.:\n.git\n.github\na\nsub\ntest.pem\n\n.github:\nworkflows\n");

        policy = Policy.standard().allow("write", ".git/*");
        assertThat(bash(sandbox, "git add a; git diff --cached --name-only").output())
                .isEqualTo("a\n");
    }

    @Test
    void theNetworkIsThereOnlyIfAskedFor() throws Exception {
        try (ServerSocket server = new ServerSocket(0, 5, InetAddress.getLoopbackAddress())) {
            String send = "echo %s >/dev/tcp/127.0.0.1/" + server.getLocalPort();

            assertThat(bash(sandbox, send.formatted("confined")).output()).contains("Connection refused");
            assertThat(bash(sandbox.withNetwork(), send.formatted("allowed")).isError())
                    .isFalse();

            try (Socket first = server.accept()) {
                assertThat(new String(first.getInputStream().readAllBytes(), UTF_8))
                        .isEqualTo("allowed\n");
            }
        }
    }

    @Test
    void addedPathsAreReadableOrWritable() throws Exception {
        unconfined("mkdir -p ~/jdk ~/cache; echo tool >~/jdk/java");
        Bubblewrap wider =
                sandbox.withReadable(outside.resolve("home/jdk")).withWritable(outside.resolve("home/cache"));

        bash(wider, "cp ~/jdk/java ~/cache/; rm ~/jdk/java");

        assertThat(unconfined("cat ~/jdk/java ~/cache/java")).isEqualTo("tool\ntool\n");
        assertThat(wider.description())
                .as("by which a resume tells sandboxes apart")
                .contains("read " + outside.resolve("home/jdk"), "write in " + outside.resolve("home/cache"));
        assertThatThrownBy(() -> sandbox.withReadable(outside.resolve("typo"))).hasMessageContaining("does not exist");
    }

    @Test
    void aCommandThatRunsOutOfTimeIsKilledAndLeavesNothing() throws Exception {
        try (Tandem tandem = Direct.in(root).commandLauncher(sandbox).build()) {
            String command = "setsid flock lock sleep 100 & sleep 100";
            assertThat(tandem.execute("bash", json("command", command, "timeout_seconds", 1))
                            .output())
                    .endsWith("[Killed after 1 s.]");
        }
        assertThat(unconfined("flock -w 10 lock ls -A")).isEqualTo("lock\n");
    }

    @Test
    void aSandboxThatCannotStartRunsNothing() throws Exception {
        unconfined("printf '#!/bin/sh\\necho no namespaces >&2; exit 1' >../broken; chmod +x ../broken; mkdir ../gone");
        assertThatThrownBy(() -> Bubblewrap.at(outside.resolve("broken")))
                .hasMessageContainingAll("The sandbox cannot start", "no namespaces");
        assertThatThrownBy(() -> Bubblewrap.at(outside.resolve("missing"))).hasMessageContaining("cannot start");
        Bubblewrap stale = sandbox.withReadable(outside.resolve("gone"));
        Files.delete(outside.resolve("gone"));

        ToolResult result = bash(stale, "touch ran");

        assertThat(result.isError()).isTrue();
        assertThat(result.output()).contains("bwrap:", "gone");
        assertThat(Folders.entries(root)).isEmpty();
    }

    @Test
    void tooManyGuardedFilesAreRefused() throws Exception {
        unconfined("touch {1..1500}.pem");

        assertThat(bash(sandbox, "touch ran").output()).contains("the limit is 1500");
        assertThat(root.resolve("ran")).doesNotExist();
    }
}
