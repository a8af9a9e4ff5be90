package dev.tandem.testkit.run;

import static dev.tandem.testkit.run.Runs.DONE;
import static dev.tandem.testkit.run.Runs.call;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import dev.tandem.core.change.ChangeRecords;
import dev.tandem.core.change.Changes;
import dev.tandem.core.change.UndoException;
import dev.tandem.core.run.Approver;
import dev.tandem.core.run.Run;
import dev.tandem.core.run.RunRequest;
import dev.tandem.core.run.Tandem;
import dev.tandem.core.tool.Tools;
import dev.tandem.testkit.model.Reply;
import dev.tandem.testkit.model.ScriptedModel;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CountDownLatch;
import java.util.function.Supplier;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A run's changed files, their diff and its undo, with a real shell and real git. */
@Timeout(60)
@DisabledOnOs(value = OS.WINDOWS, disabledReason = "It runs shell scripts")
class ChangesTest {
    private static final String COMMIT =
            "git init -q && git add -A && git -c user.name=t -c user.email=t@example.com commit -qm start";

    /** Every file, link and folder outside {@code .git}, with its permissions and content. */
    private static final String TREE =
            "find . -name .git -prune -o -printf '%p %y %m %l\\n' -type f -exec cksum {} ';' | sort";

    @TempDir
    Path root;

    @TempDir
    Path state;

    private final Queue<Supplier<Reply>> replies = new ConcurrentLinkedQueue<>();
    private final CountDownLatch hanging = new CountDownLatch(1);
    private Tandem tandem;

    @BeforeEach
    void open() {
        tandem = Tandem.builder(ScriptedModel.of(
                        request -> replies.isEmpty() ? DONE : replies.remove().get()))
                .workspace(root)
                .changeDirectory(state.resolve("changes"))
                .tool(Tools.of("generate", "Writes a file, and hangs.", Runs.Text.class, name -> {
                    Files.writeString(root.resolve(name.text()), "made\n");
                    hanging.countDown();
                    return Runs.block();
                }))
                .approver(Approver.ALLOW_ALL)
                .build();
    }

    @AfterEach
    void close() {
        tandem.close();
    }

    private String sh(String script) {
        try {
            Process process = new ProcessBuilder("bash", "-ec", script)
                    .directory(root.toFile())
                    .redirectErrorStream(true)
                    .start();
            String output = new String(process.getInputStream().readAllBytes(), UTF_8);
            assertThat(process.waitFor()).as(output).isZero();
            return output;
        } catch (IOException | InterruptedException e) {
            throw new AssertionError(e);
        }
    }

    private static Reply bash(String command) {
        return Reply.call(
                "bash",
                JsonNodeFactory.instance.objectNode().put("command", command).toString());
    }

    private static Reply write(String path, String content) {
        return call("write", "{'path':'%s','content':'%s'}".formatted(path, content));
    }

    private Changes run(Reply... calls) throws InterruptedException {
        List.of(calls).forEach(reply -> replies.add(() -> reply));
        return tandem.run(RunRequest.of("Go").inSession("s")).changes();
    }

    private Changes stored() {
        return ChangeRecords.in(state.resolve("changes")).find("s").orElseThrow();
    }

    @Test
    void theDiffHasTheRunsChangesAndNotThoseFromBeforeIt() throws Exception {
        sh("seq 9 >a.txt; echo old >gone.txt; echo x >other.txt;" + COMMIT + "; sed -i s/4/mine/ a.txt other.txt");

        Changes changes = run(
                call("edit", "{'path':'a.txt','old_string':'5','new_string':'five'}"),
                bash("rm gone.txt; printf new >new.txt; touch other.txt; echo x >brief.txt"),
                bash("rm brief.txt"));

        assertThat(changes.files()).containsExactly("a.txt", "gone.txt", "new.txt");
        assertThat(changes.diff()).isEqualTo(stored().diff()).isEqualTo("""
                diff --git a/a.txt b/a.txt
                --- a/a.txt
                +++ b/a.txt
                @@ -2,7 +2,7 @@
                 2
                 3
                 mine
                -5
                +five
                 6
                 7
                 8
                diff --git a/gone.txt b/gone.txt
                deleted file mode 100644
                --- a/gone.txt
                +++ /dev/null
                @@ -1 +0,0 @@
                -old
                diff --git a/new.txt b/new.txt
                new file mode 100644
                --- /dev/null
                +++ b/new.txt
                @@ -0,0 +1 @@
                +new
                \\ No newline at end of file
                """);
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void undoRestoresEveryKindOfChangeAndGitAppliesTheDiffAgain(boolean inGit) throws Exception {
        sh("""
                mkdir -p src/deep; seq 40 >src/deep/a.txt; echo f >becomes-folder; echo r >run.sh; echo l >becomes-link
                printf '\\xef\\xbb\\xbfone\\r\\ntwo\\r\\n' >'bom crlf.txt'; ln -s run.sh link; echo q >$'odd\\n"name'
                """ + (inGit ? COMMIT : ""));
        String before = sh(TREE);

        run(bash("""
                mv src/deep/a.txt b.txt; rm -r src becomes-folder $'odd\\n"name'; echo file >src; chmod +x run.sh
                mkdir -p becomes-folder/x; touch becomes-folder/x/empty; sed -i s/one/é/ 'bom crlf.txt'
                ln -sf b.txt link; ln -sf b.txt becomes-link
                """));
        String after = sh(TREE);
        Files.writeString(state.resolve("patch"), stored().diff());

        assertThat(stored().undo()).hasSize(10);
        assertThat(sh(TREE)).isEqualTo(before);
        assertThat(stored().undo()).isEmpty();
        sh("git apply " + state.resolve("patch"));
        assertThat(sh(TREE)).isEqualTo(after);
    }

    @Test
    void neitherTrackingNorUndoWritesInGitsFolder() throws Exception {
        sh("echo 1 >a; echo 1 >b;" + COMMIT + "; echo staged >a; git add a; echo unstaged >a; touch b");
        String git = "find .git -type f -printf '%p %C@\\n' | sort";
        String before = sh(git);

        run(bash("echo agent | tee a b c")).undo();

        assertThat(sh(git)).isEqualTo(before);
        assertThat(sh("cat a b; ls")).isEqualTo("unstaged\n1\na\nb\n");
    }

    @Test
    void undoGivesBackTheBytesOnDiskWhereGitStoresOthers() throws Exception {
        sh("""
                git init -q; git config filter.rot.clean 'tr a-z n-za-m'; git config filter.rot.smudge 'tr a-z n-za-m'
                printf 'crlf text eol=crlf\\nfiltered filter=rot\\n' >.gitattributes
                printf 'a\\r\\n' >crlf; echo plain >filtered; echo 1 >assumed; echo p >private; chmod 600 private
                echo 1 >locked; chmod 444 locked
                touch -d yesterday *
                """ + COMMIT + "; git update-index --assume-unchanged assumed; echo 2 >assumed");
        String before = sh(TREE);

        run(bash("rm crlf filtered assumed private; sed -i s/1/2/ locked")).undo();

        assertThat(sh(TREE)).isEqualTo(before);
    }

    @Test
    void aConflictNamesTheFilesAndChangesNone() throws Exception {
        sh("mkdir d; echo 1 | tee edited kept deleted d/moved");
        Changes changes = run(bash("echo 2 | tee edited kept created; rm -r deleted d"));
        sh("echo mine | tee edited created deleted; ln -s " + state + " d");
        String before = sh(TREE);

        assertThatThrownBy(changes::undo)
                .hasMessageContaining("edited: it has been changed since")
                .isInstanceOfSatisfying(
                        UndoException.class,
                        e -> assertThat(e.files()).containsExactly("created", "d/moved", "deleted", "edited"));
        assertThat(sh(TREE)).isEqualTo(before);

        sh("rm created deleted d; echo 1 >edited");
        assertThat(changes.undo()).containsExactly("d/moved", "deleted", "kept");
    }

    @Test
    void aPersonsEditsDuringTheRunAreNotTheRuns() throws Exception {
        sh("echo 1 | tee shared theirs later;" + COMMIT);
        replies.add(() -> bash("echo agent >>shared"));
        replies.add(() -> {
            sh("echo person | tee -a shared theirs later new");
            return bash("echo agent | tee -a shared later");
        });

        Changes changes = run();

        assertThat(changes.files()).containsExactly("later", "shared");
        assertThatThrownBy(stored()::undo).hasMessageContaining("shared: someone else also changed it");
        sh("echo 1 >shared");
        changes.undo();
        assertThat(sh("cat later theirs new")).isEqualTo("1\nperson\n1\nperson\nperson\n");
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aFileThatStopsBeingIgnoredIsNotTakenForNew(boolean inGit) throws Exception {
        sh("mkdir logs; echo mine | tee notes.log logs/a.log; echo '*.log' >.gitignore;" + (inGit ? COMMIT : ""));
        assertThat(run(bash("touch logs/new.txt build.log")).undo()).containsExactly("logs/new.txt");

        Changes changes = run(bash("rm .gitignore; echo agent >>notes.log"));

        assertThatThrownBy(changes::undo).hasMessageContaining("notes.log: no copy of its earlier content was kept");
        assertThat(sh("cat notes.log logs/a.log")).isEqualTo("mine\nagent\nmine\n");
    }

    @Test
    void secretAndBinaryFilesAreNamedAndUndoneButNeverQuoted() throws Exception {
        sh(
                "echo A=hunter2 >.env; echo hunter3 >id.pem; head -c 99 /dev/zero >logo.png; printf '.env\\n*.pem' >.gitignore");
        String before = sh(TREE);

        Changes changes = run(
                call("edit", "{'path':'.env','old_string':'A=','new_string':'B='}"),
                bash("mv id.pem id.txt; echo x >>logo.png"));

        assertThat(changes.diff()).isEqualTo("""
                # .env was modified, and is not shown: it may hold secrets
                # id.pem was deleted, and is not shown: it may hold secrets
                # id.txt was created, and is not shown: it may hold secrets
                # logo.png was modified, and is not shown: it is binary
                """);
        changes.undo();
        assertThat(sh(TREE)).isEqualTo(before);
    }

    @Test
    void aFilePastTheLimitIsNamedAndNeverDestroyed() throws Exception {
        sh("truncate -s 16M fits; truncate -s 16777217 big");

        Changes changes = run(bash("cp big copy; echo x >>big; rm fits"));

        assertThat(changes.diff()).contains("# big was modified, and is not shown: no copy of it was kept\n");
        assertThatThrownBy(changes::undo)
                .isInstanceOfSatisfying(
                        UndoException.class, e -> assertThat(e.files()).containsExactly("big", "copy"));
    }

    @Test
    void theLargestFilesAreLeftOutOfTheCopies() throws Exception {
        sh("truncate -s 13M 1 2 3 4; truncate -s 14M fifth; echo 1 >small");

        Changes changes = run(bash("rm fifth small"));

        assertThatThrownBy(changes::undo)
                .isInstanceOfSatisfying(
                        UndoException.class, e -> assertThat(e.files()).containsExactly("fifth"));
    }

    @Test
    void aCancelledRunHasWhatItsSubagentAndItsHostsToolWrote() throws Exception {
        replies.add(() -> call("task", "{'agent':'general','prompt':'Write'}"));
        replies.add(() -> write("child.txt", "x"));
        replies.add(() -> DONE);
        replies.add(() -> call("generate", "{'text':'host.txt'}"));
        Run run = tandem.start(RunRequest.of("Go").inSession("s"));
        hanging.await();
        assertThat(stored().files()).containsExactly("child.txt");

        run.cancel();

        assertThat(run.await().changes().files()).containsExactly("child.txt", "host.txt");
    }

    @Test
    void theRecordIsPrivateOutlivesReadOnlyRunsAndGoesWithItsSession() throws Exception {
        assertThat(run(call("glob", "{'pattern':'*'}"), bash("ls")).files()).isEmpty();
        assertThat(state).isEmptyDirectory();

        run(write("first.txt", "1"));
        run(write("second.txt", "2"));
        run(call("read", "{'path':'second.txt'}"));

        assertThat(stored().files()).containsExactly("second.txt");
        assertThat(sh("find %s/changes -perm /077; cat %<s/changes/*/files/*".formatted(state)))
                .isEqualTo("2");
        tandem.deleteSession("s");
        assertThat(sh("ls %s/changes".formatted(state))).isEmpty();
    }
}
