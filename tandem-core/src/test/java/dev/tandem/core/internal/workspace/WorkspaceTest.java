package dev.tandem.core.internal.workspace;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

class WorkspaceTest {
    @TempDir
    Path temp;

    private Path root;

    @BeforeEach
    void makeRoot() throws IOException {
        root = Files.createDirectory(temp.resolve("root")).toRealPath();
    }

    @Test
    void listsTrackedFilesEvenIfIgnoredAndUntrackedOnesUnlessIgnored() throws Exception {
        git(root, "init");
        write("kept.log", "gone.txt", "new.txt", "other.log");
        git(root, "add", "kept.log", "gone.txt");
        Files.delete(root.resolve("gone.txt"));
        Files.writeString(root.resolve(".gitignore"), "*.log\n");

        assertThat(listing()).containsExactly(".gitignore", "kept.log", "new.txt");
        assertThat(Workspace.at(root).isIgnored("other.log")).isTrue();
        assertThat(Workspace.at(root).isIgnored("new.txt")).isFalse();
    }

    @Test
    void entersSubmodulesButNotWorktreesOrUntrackedClones() throws Exception {
        Path library = Files.createDirectory(temp.resolve("library"));
        Files.writeString(library.resolve("lib.c"), "");
        commitAll(library);
        write("main.c");
        commitAll(root);
        git(root, "-c", "protocol.file.allow=always", "submodule", "add", library.toString(), "deps/lib");
        git(root, "worktree", "add", "trees/w1");
        git(root, "clone", library.toString(), "clone");

        assertThat(listing())
                .containsExactly(".gitmodules", "clone (folder)", "deps/lib/lib.c", "main.c", "trees/w1 (folder)");
        assertThat(Workspace.at(root).list(List.of("deps/lib/lib.c")))
                .extracting(Entry::path)
                .containsExactly("deps/lib/lib.c");
    }

    @Test
    void listsAFolderThatAnEnclosingRepositoryIgnores() throws Exception {
        git(temp, "init");
        Files.writeString(temp.resolve(".gitignore"), "*\n");
        write("a.txt");

        assertThat(listing()).containsExactly("a.txt");
    }

    @Test
    void neverFollowsATrackedFolderThatBecameALink() throws Exception {
        write("src/a.txt");
        commitAll(root);
        Files.move(root.resolve("src"), temp.resolve("outside"));
        Files.createSymbolicLink(root.resolve("src"), temp.resolve("outside"));

        assertThat(listing()).containsExactly("src (link)");
        assertThatThrownBy(() -> Workspace.at(root).read("src/a.txt", 100)).isInstanceOf(IOException.class);
    }

    @Test
    void runsNoProgramThatTheRepositoryNames() throws Exception {
        write("a.txt");
        Files.writeString(root.resolve(".gitattributes"), "*.txt filter=a=b\n");
        commitAll(root);
        Path marker = temp.resolve("ran");
        git(root, "config", "core.fsmonitor", "touch " + marker + " #");
        git(root, "config", "filter.a=b.clean", "touch " + marker);
        Files.writeString(root.resolve("a.txt"), "changed");

        assertThat(listing()).contains("a.txt");
        assertThat(Workspace.at(root).git().withoutFilters().run("diff-index", "-p", "HEAD"))
                .hasValueSatisfying(diff -> assertThat(new String(diff, UTF_8)).contains("+changed"));
        assertThat(marker).doesNotExist();
    }

    @Test
    @DisabledOnOs(value = OS.WINDOWS, disabledReason = "Windows allows no * in a name")
    void walksAPlainFolderExactlyAsGitWouldListIt() throws Exception {
        write(("a.log keep.log b/a.log b/keep.log top.txt b/top.txt out/x b/out c/out/y doc/a.md doc/x/b.md "
                        + "deep/1/2/z.tmp deep/z.tmp all/x all/y/z #hash !bang n1.c nx.c m-.c mq.c 7z site/gen/x.js "
                        + "site/a.log gen/y.js star*.txt starry.txt")
                .split(" "));
        Files.writeString(root.resolve(".gitignore"), """
                \uFEFF*.log\r
                !keep.log
                # comment
                /top.txt\s\s
                out/
                doc/*.md
                deep/**/z.tmp
                all/**
                !all/x
                \\#hash
                \\!bang
                n[0-9].c
                m[!a-z].c
                [[:digit:]]?
                star\\*.txt
                """);
        Files.writeString(root.resolve("site/.gitignore"), "gen/\n!a.log\n");

        List<String> walked = listing();
        git(root, "init");

        assertThat(walked)
                .isEqualTo(listing())
                .contains("gen/y.js", "site/a.log")
                .doesNotContain("site/gen/x.js");
    }

    @Test
    void confinesPathsThroughLinksThatDangleOrClimb() throws Exception {
        write("in/a.txt");
        Files.createSymbolicLink(root.resolve("dangling"), temp.resolve("not-yet"));
        Files.createSymbolicLink(root.resolve("up"), Path.of(".."));
        Files.createSymbolicLink(root.resolve("alias"), Path.of("in"));
        Files.createSymbolicLink(root.resolve("loop"), Path.of("loop"));
        Workspace workspace = Workspace.at(root);

        assertThat(workspace.confine("alias/new/b.txt")).isEqualTo(root.resolve("in/new/b.txt"));
        assertThat(workspace.confine("up/root/in")).isEqualTo(root.resolve("in"));
        for (String path : List.of("..", "dangling", "up/x", "missing/../up/x", temp.toString())) {
            assertThatThrownBy(() -> workspace.confine(path)).isInstanceOf(OutsideWorkspaceException.class);
        }
        assertThatThrownBy(() -> workspace.confine("loop")).hasMessage("loop leads into a loop of links");
    }

    private List<String> listing() {
        return Workspace.at(root).list().stream()
                .map(entry -> entry.kind() == Entry.Kind.FILE
                        ? entry.path()
                        : entry.path() + " (" + entry.kind().name().toLowerCase(Locale.ROOT) + ")")
                .toList();
    }

    private void write(String... paths) throws IOException {
        for (String path : paths) {
            Files.createDirectories(root.resolve(path).getParent());
            Files.writeString(root.resolve(path), path);
        }
    }

    private static void commitAll(Path folder) throws Exception {
        git(folder, "init");
        git(folder, "add", ".");
        git(folder, "-c", "user.name=test", "-c", "user.email=test@example.com", "commit", "-m", "Start");
    }

    private static void git(Path folder, String... arguments) throws Exception {
        List<String> command = new ArrayList<>(List.of("git"));
        command.addAll(List.of(arguments));
        Process git = new ProcessBuilder(command)
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .start();
        String output = new String(git.getInputStream().readAllBytes(), UTF_8);
        assertThat(git.waitFor()).as(output).isZero();
    }
}
