package dev.tandem.core.run;

import static dev.tandem.core.run.Direct.json;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.jimfs.Configuration;
import com.google.common.jimfs.Jimfs;
import dev.tandem.core.agent.Permission;
import dev.tandem.core.internal.workspace.Entry;
import dev.tandem.core.internal.workspace.Workspace;
import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The file tools and the policy, on file systems in memory that name files as Windows and macOS do. */
class OtherFileSystemsTest {
    private static final Policy POLICY = Policy.standard()
            .allow("write")
            .allow("edit")
            .deny("read", "private/*")
            .deny("read", "caf\u00e9/*")
            .deny("write", "deploy/prod.yml");

    private final FileSystem windows = Jimfs.newFileSystem(Configuration.windows());
    private final FileSystem macOs = Jimfs.newFileSystem(Configuration.osX());

    @AfterEach
    void close() throws IOException {
        windows.close();
        macOs.close();
    }

    private static Path project(FileSystem system) throws IOException {
        Path root = system.getPath("shop").toAbsolutePath();
        for (String path : new String[] {"src/Cart.java", "private/plan.md", ".env"}) {
            Files.createDirectories(root.resolve(path).getParent());
            Files.writeString(root.resolve(path), "walrus\r\n");
        }
        return root;
    }

    private static Tandem tandem(FileSystem system) throws IOException {
        return Direct.in(project(system)).policy(POLICY).build();
    }

    @ParameterizedTest
    @ValueSource(strings = {"src/Cart.java", "src\\Cart.java", ".\\SRC\\cart.JAVA", "c:\\Work\\shop\\src\\Cart.java"})
    void aFileHasOneNameOnWindowsHoweverItIsWritten(String path) throws Exception {
        Workspace workspace = Workspace.at(project(windows));

        assertThat(workspace.relative(workspace.confine(path))).isEqualTo("src/Cart.java");
    }

    @Test
    void theToolsNameFilesWithSlashesOnWindows() throws Exception {
        try (Tandem tandem = tandem(windows)) {
            assertThat(tandem.execute("grep", json("pattern", "walrus")).output())
                    .startsWith("src/Cart.java:1:walrus\n[Files not searched, because the policy guards them: 2]");
            assertThat(tandem.execute("glob", json("pattern", "C:/work/shop/src/*"))
                            .output())
                    .isEqualTo("src/Cart.java");
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "private\\plan.md",
                "PRIVATE/Plan.md",
                "src\\..\\private\\plan.md",
                "c:\\WORK\\shop\\private\\new"
            })
    void aDenialCoversEverySpellingOnWindows(String path) throws Exception {
        try (Tandem tandem = tandem(windows)) {
            assertThat(tandem.permission("read", json("path", path))).isEqualTo(Permission.DENY);
        }
    }

    @Test
    void aRuleMayGiveADriveInEitherCase() throws Exception {
        Policy policy = Policy.standard().deny("read", "c:/work/shop/src/*");
        try (Tandem tandem = Direct.in(project(windows)).policy(policy).build()) {
            assertThat(tandem.permission("read", json("path", "src\\Cart.java")))
                    .isEqualTo(Permission.DENY);
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "deploy/prod.yml.",
                "deploy./prod.yml",
                ".github./agents/a.md",
                "NUL",
                "src/con.txt",
                "Com1",
                "CONOUT$"
            })
    void aNameThatWindowsTakesForAnotherIsRefused(String path) throws Exception {
        Workspace workspace = Workspace.at(project(windows));

        assertThatThrownBy(() -> workspace.confine(path))
                .hasMessage("Windows would open a device or a file of another name: " + path);
        assertThat(Workspace.at(project(macOs)).confine(path).toString()).endsWith(path);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "..\\other",
                "C:\\work\\shop2\\a",
                "D:\\work\\shop\\a",
                "\\\\server\\share\\a",
                "//server/share/nul"
            })
    void otherFoldersDrivesAndSharesAreOutside(String path) throws Exception {
        Workspace workspace = Workspace.at(project(windows));

        assertThatThrownBy(() -> workspace.confine(path)).hasMessageContaining("is outside the workspace");
    }

    @ParameterizedTest
    @ValueSource(strings = {"src\\Cart.java", "..\\shop\\.env", "C:\\work\\shop\\.env", ".git\\config"})
    void aListedNameIsNeverReadAsAWindowsPath(String name) throws Exception {
        Path root = project(windows);
        Files.createFile(Files.createDirectory(root.resolve(".git")).resolve("config"));
        Workspace workspace = Workspace.at(root);

        assertThat(workspace.stat(name)).isEmpty();
        assertThat(workspace.list())
                .extracting(Entry::path)
                .containsExactly(".env", "private/plan.md", "src/Cart.java");
    }

    @Test
    void rulesAndGuardsCoverTheSpellingsThatMacOsTakesForOneName() throws Exception {
        try (Tandem tandem = tandem(macOs)) {
            for (String path :
                    new String[] {"Private/plan.md", "cafe\u0301/menu", "CAF\u00c9/menu", "pri\u200cvate/a"}) {
                assertThat(tandem.permission("read", json("path", path)))
                        .as(path)
                        .isEqualTo(Permission.DENY);
            }
            for (String path :
                    new String[] {".ENV", ".\u017fsh/config", ".agent\u017f/a.md", ".g\u200cit/hooks/pre-commit"}) {
                assertThat(tandem.permission("write", json("path", path, "content", "")))
                        .as(path)
                        .isEqualTo(Permission.ASK);
            }
        }
    }

    @Test
    void aWorkspaceMayBeReachedThroughALinkAsMacOsTemporaryFoldersAre() throws Exception {
        Files.createSymbolicLink(macOs.getPath("/var"), project(macOs).getParent());
        try (Tandem tandem =
                Direct.in(macOs.getPath("/var/shop")).policy(POLICY).build()) {
            assertThat(tandem.permission("read", json("path", "/var/shop/src/Cart.java")))
                    .isEqualTo(Permission.ALLOW);
            assertThat(tandem.permission("read", json("path", "/var/shop/private/plan.md")))
                    .isEqualTo(Permission.DENY);
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"git.exe push", "GIT.EXE push origin", "'C:\\tools\\git.exe' push", "/c/tools/git.cmd push"})
    void aDeniedCommandIsDeniedUnderItsWindowsName(String command) throws Exception {
        Policy policy = Policy.standard().allow("bash").deny("bash", "git push *");
        try (Tandem tandem = Direct.in(project(windows)).policy(policy).build()) {
            assertThat(tandem.permission("bash", json("command", command))).isEqualTo(Permission.DENY);
        }
    }
}
