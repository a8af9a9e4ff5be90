package dev.tandem.core.internal.files;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import com.google.common.jimfs.Configuration;
import com.google.common.jimfs.Jimfs;
import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ProgramsTest {
    private final FileSystem windows = Jimfs.newFileSystem(Configuration.windows());
    private final Programs programs = new Programs(windows, ".;;bin;C:\\bad|name;\"C:\\Git\\cmd\";C:\\npm;C:\\node");

    @AfterEach
    void close() throws IOException {
        windows.close();
    }

    private Path file(String path, String text) throws IOException {
        Path file = windows.getPath(path);
        Files.createDirectories(Folders.parent(file));
        return Files.writeString(file, text);
    }

    @Test
    void theCurrentFolderSuppliesNoProgram() throws IOException {
        file("git.exe", "");
        file("bin\\git.exe", "");
        assertThatIOException().isThrownBy(() -> programs.require("git")).withMessageContaining("'git' on the PATH");

        Path git = file("C:\\Git\\cmd\\git.exe", "");
        assertThat(programs.find("git")).contains(git);
    }

    @Test
    void gitsBashComesBeforeTheOneThatStartsLinuxOnWindows() throws IOException {
        file("C:\\npm\\bash.exe", "");
        assertThat(programs.bash(":")).containsExactly("C:\\npm\\bash.exe", "-c", ":");

        file("C:\\Git\\cmd\\git.exe", "");
        file("C:\\Git\\bin\\bash.exe", "");
        assertThat(programs.bash("echo \"$a\"")).containsExactly("C:\\Git\\bin\\bash.exe", "-c", "echo \\\"$a\\\"");
    }

    @Test
    void npmsBatchFilesAreSkippedForTheProgramsThatTheyStart() throws IOException {
        file("C:\\node\\node.exe", "");
        file("C:\\npm\\codex", "#!/bin/sh");
        file("C:\\npm\\codex.cmd", "SET \"_prog=node\"\r\n\"%_prog%\"  \"%dp0%\\node_modules\\codex\\cli.js\" %*\r\n");
        file("C:\\npm\\claude.cmd", "@ECHO off\r\n\"%dp0%\\..\\claude\\claude.exe\"   %*\r\n");

        assertThat(programs.commandLine(programs.require("codex"), List.of("a & b")))
                .containsExactly("C:\\node\\node.exe", "C:\\npm\\node_modules\\codex\\cli.js", "a & b");
        assertThat(programs.commandLine(programs.require("claude"), List.of("%PATH%")))
                .containsExactly("C:\\claude\\claude.exe", "%PATH%");
    }

    @Test
    void anyOtherBatchFileGetsOnlyPlainArguments() throws IOException {
        Path batchFile = file("C:\\npm\\own.BAT", "own.exe %*");

        assertThat(programs.commandLine(batchFile, List.of("-p", "a b")))
                .containsExactly("C:\\npm\\own.BAT", "-p", "a b");
        for (String argument : List.of("a&b", "a|b", "%PATH%", "\"", "a\nb", ">a")) {
            assertThatIOException()
                    .isThrownBy(() -> programs.commandLine(batchFile, List.of(argument)))
                    .withMessageContaining("is a batch file");
        }
    }

    @Test
    void aProgramOfThisSystemGetsItsArgumentsUnchanged(@TempDir Path folder) throws Exception {
        List<String> arguments =
                List.of("policy=\"never\"", "\"a b\"", "{\"a\": \"b\\\"c\\\\\"}", "C:\\a b\\", "", "a\nb", "%OS% & ^");
        Path echo = Files.writeString(
                folder.resolve("Echo.java"),
                "class Echo { public static void main(String[] a) { System.out.print(java.util.List.of(a)); } }");
        Path java = Programs.on(Path.of(System.getProperty("java.home"), "bin").toString())
                .require("java");
        List<String> all = Stream.concat(
                        Stream.of("-XX:TieredStopAtLevel=1", "-XX:-PrintWarnings", echo.toString()), arguments.stream())
                .toList();

        Process process = new ProcessBuilder(Programs.installed().commandLine(java, all)).start();

        assertThat(new String(process.getInputStream().readAllBytes(), UTF_8)).isEqualTo(arguments.toString());
        assertThat(process.waitFor()).isZero();
    }
}
