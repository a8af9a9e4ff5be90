package dev.tandem.repograph.internal.syntax;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tandem.repograph.RepoGraph;
import dev.tandem.repograph.RepoOptions;
import dev.tandem.repograph.SkippedFile;
import dev.tandem.repograph.spi.LanguageProvider;
import dev.tandem.repograph.spi.Outline;
import dev.tandem.repograph.spi.SyntaxNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CrashLogTest {
    private static final String INNOCENT = "class Innocent {}\n";

    @TempDir
    Path folder;

    private Path repo;
    private Path notes;

    /** A host's language, whose grammar has no guard. */
    public static final class Unguarded implements LanguageProvider {
        @Override
        public String id() {
            return "unguarded";
        }

        @Override
        public List<String> extensions() {
            return List.of("unguarded");
        }

        @Override
        public String grammar() {
            return "bash";
        }

        @Override
        public void read(SyntaxNode node, Outline outline) {}

        public static void main(String[] arguments) {
            try (RepoGraph graph = RepoGraph.open(Path.of("repo"))) {
                graph.summary().skipped().forEach(file -> System.out.println(file.path() + ": " + file.reason()));
                System.out.println(graph.symbol("Innocent").items().size() + " symbol");
            }
        }
    }

    @BeforeEach
    void makeRepository() throws IOException {
        repo = Files.createDirectory(folder.resolve("repo"));
        notes = Files.createDirectories(folder.resolve("cache/repo-graph/parsing"));
        Files.writeString(repo.resolve("Innocent.java"), INNOCENT);
    }

    @Test
    void aFileThatBringsTheProcessDownIsNamedAndSkippedFromThenOn() throws Exception {
        Path services = Files.createDirectories(folder.resolve("META-INF/services"));
        Files.writeString(services.resolve(LanguageProvider.class.getName()), Unguarded.class.getName());
        // The scanner's saved state just overflows its buffer.
        Files.writeString(repo.resolve("fatal.unguarded"), "cat <<" + "A".repeat(1014) + "\na\nb\nc\n");
        String jdk = System.getProperty("java.home");

        assertThat(Jvm.run(jdk, folder, Unguarded.class.getName()).exitCode()).isNotZero();
        for (int run = 0; run < 2; run++) {
            assertThat(Jvm.run(jdk, folder, Unguarded.class.getName()).output().lines())
                    .containsExactly("fatal.unguarded: not parsed: it crashed the parser", "1 symbol");
        }
    }

    @Test
    void aFileThatWasMerelyBeingParsedAtAKillIsRead() throws IOException {
        leaveNotes(2);

        assertThat(skipped()).isEmpty();
        assertThat(notes).isEmptyDirectory();
    }

    @Test
    void threeDeathsAtOneTextConvictItUntilItIsEdited() throws IOException {
        leaveNotes(3);
        assertThat(skipped()).extracting(SkippedFile::path).containsExactly("Innocent.java");

        Files.writeString(repo.resolve("Innocent.java"), INNOCENT + "\n");
        assertThat(skipped()).isEmpty();
    }

    @Test
    void theNotesOfLivingParsersAccuseNobody() {
        try (ParseNote one = note();
                ParseNote two = note();
                ParseNote three = note()) {
            assertThat(skipped()).isEmpty();
            assertThat(notes.toFile().list()).hasSize(List.of(one, two, three).size());
        }
    }

    private ParseNote note() {
        CrashLog log = new CrashLog(notes);
        ParseNote note = log.newNote();
        note.write(new CrashLog(notes).admit(Grammar.bundled("java"), INNOCENT.getBytes(UTF_8), Duration.ZERO));
        return note;
    }

    /** A copy has no lock, like the note of a process that died. */
    private void leaveNotes(int count) throws IOException {
        try (ParseNote unused = note()) {
            Path living = notes.toFile().listFiles()[0].toPath();
            for (int i = 0; i < count; i++) {
                Files.copy(living, Path.of(living + "-" + i));
            }
        }
    }

    private List<SkippedFile> skipped() {
        try (RepoGraph graph = RepoGraph.open(repo, RepoOptions.defaults().cacheFolder(folder.resolve("cache")))) {
            return graph.summary().skipped();
        }
    }
}
