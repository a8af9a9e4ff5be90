package dev.tandem.core.internal.files;

import static dev.tandem.core.internal.files.AtomicFiles.Option.DURABLE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.tandem.core.memory.FileMemoryStore;
import dev.tandem.core.session.FileSessionStore;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

class AtomicFilesTest {
    private static final byte[] NEW = "new".getBytes(UTF_8);
    private static final String OF_A_DEAD_PROCESS = ".tandem-999999999.0123456789abcdef.tmp";

    @TempDir
    Path folder;

    @Test
    @DisabledOnOs(value = OS.WINDOWS, disabledReason = "Windows has no POSIX permissions")
    void writesAPrivateFileOnAnInterruptedThread() throws IOException {
        Path file = Files.writeString(folder.resolve("a"), "old and longer");
        Thread.currentThread().interrupt();
        AtomicFiles.replace(file, NEW, DURABLE);
        assertThat(Thread.interrupted()).isTrue();
        assertThat(file).hasContent("new");
        assertThat(Files.getPosixFilePermissions(file)).isEqualTo(PosixFilePermissions.fromString("rw-------"));
        assertThat(Folders.entries(folder)).containsExactly(file);
    }

    @Test
    void aFileThatIsOpenForAMomentIsStillReplaced() throws IOException {
        Path file = Files.writeString(folder.resolve("a"), "old");
        try (RandomAccessFile reader = new RandomAccessFile(file.toFile(), "r")) {
            FutureTask<Boolean> closing = new FutureTask<>(() -> {
                reader.close();
                return true;
            });
            CompletableFuture.delayedExecutor(100, TimeUnit.MILLISECONDS).execute(closing);
            AtomicFiles.replace(file, NEW);
        }
        assertThat(file).hasContent("new");
    }

    @Test
    void aUsersFileKeepsItsHardLinks() throws IOException {
        Path file = Files.writeString(folder.resolve("a"), "old and longer");
        Path link = Files.createLink(folder.resolve("b"), file);
        AtomicFiles.replaceUserFile(file, NEW);
        assertThat(link).hasContent("new");
        assertThat(Files.isSameFile(file, link)).isTrue();
    }

    @Test
    @DisabledOnOs(value = OS.WINDOWS, disabledReason = "Windows has no POSIX permissions")
    void aUsersFileKeepsItsOwnerAndPermissions() throws IOException {
        assumeTrue(Files.getAttribute(folder, "unix:uid").equals(0), "only root can give a file away");
        Path file = Files.writeString(folder.resolve("a"), "old and longer");
        Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rwxrw----"));
        Files.setAttribute(file, "unix:uid", 1234);
        Files.setAttribute(file, "unix:gid", 1235);
        AtomicFiles.replaceUserFile(file, NEW);
        assertThat(file).hasContent("new");
        assertThat(Files.readAttributes(file, "unix:uid,gid").values()).containsExactlyInAnyOrder(1234, 1235);
        assertThat(Files.getPosixFilePermissions(file)).isEqualTo(PosixFilePermissions.fromString("rwxrw----"));
    }

    @Test
    void aWriteAmongTheUsersFilesRemovesOnlyAbandonedDrafts() throws IOException {
        String ours = ".tandem-" + ProcessHandle.current().pid();
        Path live = Files.createFile(folder.resolve(ours + ".0123456789abcdef.tmp"));
        Path sameIdEarlier = Files.createFile(folder.resolve(ours + ".fedcba9876543210.tmp"));
        Files.setLastModifiedTime(sameIdEarlier, FileTime.fromMillis(1_000_000));
        Files.createFile(folder.resolve(OF_A_DEAD_PROCESS));
        Path users = Files.createFile(folder.resolve(".bashrc.new"));
        AtomicFiles.replaceUserFile(folder.resolve("a"), NEW);
        assertThat(Folders.entries(folder)).containsExactlyInAnyOrder(live, users, folder.resolve("a"));
    }

    @Test
    void openingAStoreRemovesWhatAKillLeftInIt() throws IOException {
        for (String store : new String[] {"storage/memory", "storage/session"}) {
            Files.createFile(Files.createDirectories(folder.resolve(store)).resolve(OF_A_DEAD_PROCESS));
            Files.createFile(folder.resolve(store).resolve(".new-8431.tmp"));
        }
        FileMemoryStore.open(folder);
        FileSessionStore.open(folder);
        assertThat(folder.resolve("storage/memory")).isEmptyDirectory();
        assertThat(folder.resolve("storage/session")).isEmptyDirectory();
    }
}
