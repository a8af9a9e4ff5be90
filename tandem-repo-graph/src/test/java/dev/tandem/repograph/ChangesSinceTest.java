package dev.tandem.repograph;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Changes since a commit, in submodules and in the clones that CI makes. */
class ChangesSinceTest {
    private static final String LIBRARY = """
            //- util.py
            def helper(): return 1
            //- test_util.py
            from util import helper
            def test_helper(): helper()
            //- other.py
            x = 1
            """;

    @TempDir
    Path scratch;

    private static Impact since(Repo repo, String ref) {
        return repo.openPinned().impact(ImpactQuery.since(ref));
    }

    @Test
    void seesEachChangedFileOfASubmodule() throws IOException {
        Repo library = Repo.committed(scratch.resolve("lib"), LIBRARY);
        Repo app = Repo.committed(scratch, "//- main.py\nx = 1");
        assertThat(since(app, "HEAD").changedFiles()).isEmpty();

        library.write("util.py", "def helper(): return 2\n");
        assertThat(Repo.paths(since(app, "HEAD").testTargets())).containsExactly("lib/test_util.py");

        library.commit("Change");
        assertThat(since(app, "HEAD").changedFiles()).containsExactly("lib/util.py");

        Files.delete(library.path("util.py"));
        assertThat(Repo.paths(since(app, "HEAD").directlyAffected())).containsExactly("lib/test_util.py");
    }

    @Test
    void countsFilesWholeInACloneWithoutOldContents() {
        Repo clone = cloneOfTopic("--filter=blob:none").write("other.py", "x = 2");
        Impact impact = since(clone, "origin/base");

        assertThat(impact.changedFiles()).containsExactly("other.py", "util.py");
        assertThat(Repo.paths(impact.testTargets())).containsExactly("test_util.py");
        assertThat(impact.gaps()).singleElement().asString().contains("partial clone");
    }

    @Test
    void saysWhenAShallowCloneHasNoCommonCommit() {
        Impact impact = since(cloneOfTopic("--depth=1", "--no-single-branch"), "origin/base");

        assertThat(impact.changedFiles()).containsExactly("later.py", "util.py");
        assertThat(impact.gaps()).singleElement().asString().contains("shallow clone");
    }

    private Repo cloneOfTopic(String... flags) {
        Repo origin = Repo.committed(scratch.resolve("origin"), LIBRARY)
                .git("config", "uploadpack.allowFilter", "true")
                .git("branch", "topic")
                .git("checkout", "-qb", "base")
                .write("later.py", "y = 1")
                .commit("Move on")
                .git("checkout", "-q", "topic")
                .write("util.py", "def helper(): return 2\n")
                .commit("Change");
        List<String> rest = List.of(origin.root().toUri().toString(), "clone");
        new Repo(scratch)
                .git(Stream.of(List.of("clone", "-q"), List.of(flags), rest)
                        .flatMap(List::stream)
                        .toArray(String[]::new));
        return new Repo(scratch.resolve("clone"));
    }
}
