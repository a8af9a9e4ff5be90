package dev.tandem.repograph;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** What a default {@code open} leaves behind when its process is killed. */
@DisabledOnOs(value = OS.WINDOWS, disabledReason = "A loaded library cannot be deleted there")
class KilledHostTest {
    private static final String PARSING = "parsing";

    @TempDir
    Path root;

    @TempDir
    Path temporary;

    /** Says when it has parsed the first file, and is at the long ones. */
    public static final class Host {
        public static void main(String[] arguments) {
            RepoOptions options = RepoOptions.defaults().progress((done, total) -> {
                if (done > 0 && done < total) {
                    System.out.println(PARSING);
                }
            });
            RepoGraph.open(Path.of("."), options).close();
        }
    }

    private ProcessBuilder host() {
        ProcessBuilder host = Repo.java(Host.class).directory(root.toFile());
        host.command().addAll(1, List.of("-Djava.io.tmpdir=" + temporary, "-Duser.home=" + temporary));
        return host;
    }

    @Test
    void aKillWhileParsingLeavesNoFileAndNoProgram() throws Exception {
        Repo repo = new Repo(root).write("A.java", "class A {}");
        for (int i = 0; i < 6; i++) {
            repo.write("B" + i + ".java", ("class B" + i + " { int f() { return 1; } }\n").repeat(50_000));
        }
        List<Path> before = files();

        for (int run = 0; run < 2; run++) {
            Process host = host().start();
            try {
                assertThat(host.inputReader().readLine()).isEqualTo(PARSING);
                assertThat(host.descendants().flatMap(child -> child.info().command().stream()))
                        .allMatch(command -> command.endsWith("git"));
            } finally {
                host.destroyForcibly();
            }
            assertThat(host.waitFor()).isNotZero();
            assertThat(temporary).isEmptyDirectory();
        }
        assertThat(files()).isEqualTo(before);
    }

    @Test
    void aLibraryThatAKillCaughtWhileLoadingIsDeletedByALaterProcess() throws IOException {
        new Repo(temporary).write("tandem-loading-1/lib/old.so", "").write("tandem-loading-2/lib/in-use.so", "");
        Files.setLastModifiedTime(temporary.resolve("tandem-loading-1"), FileTime.fromMillis(0));

        new Repo(root).write("A.java", "class A {}").run(host());

        assertThat(temporary.toFile().list()).containsExactly("tandem-loading-2");
    }

    private List<Path> files() throws IOException {
        try (Stream<Path> files = Files.walk(root)) {
            return files.sorted().toList();
        }
    }
}
