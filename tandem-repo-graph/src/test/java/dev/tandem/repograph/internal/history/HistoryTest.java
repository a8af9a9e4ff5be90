package dev.tandem.repograph.internal.history;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tandem.core.internal.workspace.Workspace;
import dev.tandem.repograph.Repo;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

class HistoryTest {
    private static final String ODD_NAME = OS.WINDOWS.isCurrentOs() ? " odd.txt" : "\nodd.txt";

    private Repo repo;

    @BeforeEach
    void commitThrice(@TempDir Path root) {
        repo = Repo.committed(root, "//- a.txt\n1").write("a.txt", "2").commit("Second");
        repo.write("sub/b c.txt", "1").write(ODD_NAME, "1").commit("Third\n\n//With a body");
    }

    @Test
    void readsOnlyTheCommitsThatAreNew() {
        History first = read(repo.root(), History.NONE);
        repo.write("a.txt", "3").commit("Fourth");

        History extended = read(repo.root(), first);

        assertThat(paths(extended))
                .containsExactly(List.of("a.txt"), List.of(ODD_NAME, "sub/b c.txt"), List.of("a.txt"));
        assertThat(extended.commits.get(1)).isSameAs(first.commits.get(0));
        assertThat(History.decode(extended.encode()).encode())
                .isEqualTo(read(repo.root(), History.NONE).encode());
    }

    @Test
    void forgetsCommitsThatAreNoLongerAncestors() {
        History before = read(repo.root(), History.NONE);

        assertThat(paths(read(repo.git("reset", "-q", "--hard", "HEAD~1").root(), before)))
                .containsExactly(List.of("a.txt"));
    }

    @Test
    void givesPathsRelativeToAFolderOfTheRepository() {
        assertThat(paths(read(repo.path("sub"), History.NONE))).containsExactly(List.of("b c.txt"), List.of());
    }

    @Test
    void takesBytesThatAreNoHistoryForNone() {
        byte[] hugeCount = {0, 0, -1, -1, -1, -1, 7};
        ByteBuffer cutShort = read(repo.root(), History.NONE).encode();

        assertThat(History.decode(ByteBuffer.wrap(hugeCount))).isSameAs(History.NONE);
        assertThat(History.decode(cutShort.limit(cutShort.limit() - 1))).isSameAs(History.NONE);
    }

    @Test
    void learnsNothingFromASweepingCommit() {
        for (int i = 0; i < 41; i++) {
            repo.write("many/" + i, "x");
        }

        assertThat(paths(read(repo.commit("Reformat").root(), History.NONE)).get(0))
                .isEmpty();
    }

    @Test
    void takesInMoreOnceAShallowCloneIsDeepened(@TempDir Path clone) {
        repo.git("clone", "-q", "--depth=2", repo.root().toUri().toString(), clone.toString());
        History shallow = read(clone, History.NONE);

        new Repo(clone).git("fetch", "-q", "--unshallow");

        assertThat(shallow.commits).hasSize(1);
        assertThat(read(clone, shallow).commits).hasSize(2);
    }

    private static History read(Path root, History known) {
        return Checkout.of(Workspace.at(root)).orElseThrow().history(known);
    }

    private static List<List<String>> paths(History history) {
        return history.commits.stream().map(commit -> commit.paths()).toList();
    }
}
