package dev.tandem.core.run;

import static dev.tandem.core.run.Direct.json;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tandem.core.tool.ToolResult;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.function.Function;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FileToolsTest {
    @TempDir
    Path outside;

    private Path root;
    private Tandem tandem;

    @BeforeEach
    void open() throws IOException {
        root = Files.createDirectory(outside.resolve("workspace"));
        tandem = Direct.in(root)
                .policy(Policy.standard().deny("read", "private/*"))
                .build();
    }

    @AfterEach
    void close() {
        tandem.close();
    }

    private Path file(String name, String text) throws IOException {
        Files.createDirectories(root.resolve(name).getParent());
        return Files.writeString(root.resolve(name), text);
    }

    private String ok(String tool, Object... arguments) throws InterruptedException {
        ToolResult result = tandem.execute(tool, json(arguments));
        assertThat(result.isError()).as(result.output()).isFalse();
        return result.output();
    }

    private String error(String tool, Object... arguments) throws InterruptedException {
        ToolResult result = tandem.execute(tool, json(arguments));
        assertThat(result.isError()).as(result.output()).isTrue();
        return result.output();
    }

    @ParameterizedTest
    @CsvSource({
        "UTF-8,false,LF",
        "UTF-8,true,CRLF",
        "UTF-16LE,true,CRLF",
        "UTF-16BE,true,LF",
        "windows-1252,false,CRLF",
        "UTF-8,false,CR"
    })
    void keepsEncodingAndLineEnds(String charset, boolean bom, String ends) throws Exception {
        Function<String, byte[]> saved = text -> ((bom ? "\uFEFF" : "")
                        + text.replace("\n", ends.replace("CR", "\r").replace("LF", "\n")))
                .getBytes(Charset.forName(charset));
        Path file = Files.write(root.resolve("a.txt"), saved.apply("café\none\ntwo\nend"));
        assertThat(ok("read", "path", "a.txt")).isEqualTo("1\tcafé\n2\tone\n3\ttwo\n4\tend\n");
        assertThat(ok("grep", "pattern", "^café$")).isEqualTo("a.txt:1:café");
        ok("edit", "path", "a.txt", "old_string", "one\ntwo", "new_string", "ün\ndeux\ntrois");
        assertThat(file).hasBinaryContent(saved.apply("café\nün\ndeux\ntrois\nend"));
        ok("write", "path", "a.txt", "content", "néw\ntext\n");
        assertThat(file).hasBinaryContent(saved.apply("néw\ntext\n"));
    }

    @Test
    @DisabledOnOs(value = OS.WINDOWS, disabledReason = "Windows has no POSIX permissions")
    void leavesMixedLineEndsAndPermissionsAlone() throws Exception {
        Path file = file("a.sh", "a\r\nx\nb\r\nx\r\n");
        Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rwxr-x---"));
        ok("edit", "path", "a.sh", "old_string", "x", "new_string", "1\n2", "replace_all", true);
        assertThat(Files.readString(file)).isEqualTo("a\r\n1\n2\nb\r\n1\r\n2\r\n");
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(file)))
                .isEqualTo("rwxr-x---");
        assertThat(ok("read", "path", ".")).isEqualTo("a.sh\n");
    }

    @Test
    void anEditThatFailsChangesNothing() throws Exception {
        byte[] bytes = "aaa é".getBytes(Charset.forName("windows-1252"));
        Path file = Files.write(root.resolve("a"), bytes);
        assertThat(error("edit", "path", "a", "old_string", "aa", "new_string", "b"))
                .contains("more than once");
        assertThat(error("edit", "path", "a", "old_string", "z", "new_string", "b"))
                .contains("is not in a");
        assertThat(error("edit", "path", "a", "old_string", "", "new_string", "b"))
                .contains("empty");
        assertThat(error("edit", "path", "a", "old_string", "é", "new_string", "😀"))
                .contains("windows-1252");
        assertThat(file).hasBinaryContent(bytes);
        Files.write(file, new byte[] {(byte) 0xEF, (byte) 0xBB, (byte) 0xBF, 'a', (byte) 0xFF});
        assertThat(error("edit", "path", "a", "old_string", "a", "new_string", "b"))
                .contains("would lose");
    }

    @Test
    void staysInsideTheWorkspace() throws Exception {
        Path other = Files.writeString(outside.resolve("other.txt"), "elsewhere");
        Files.createSymbolicLink(root.resolve("link"), other);
        Files.createSymbolicLink(root.resolve("up"), outside);
        Files.createSymbolicLink(root.resolve("dangling"), outside.resolve("new.txt"));
        for (String path : List.of(
                "../other.txt", other.toString(), "link", "up/other.txt", "dangling", "missing/../../other.txt")) {
            assertThat(List.of(
                            error("read", "path", path),
                            error("write", "path", path, "content", "x"),
                            error("grep", "pattern", "e", "path", path),
                            error("glob", "pattern", "*", "path", path),
                            error("edit", "path", path, "old_string", "else", "new_string", "x")))
                    .allMatch(message -> message.contains("outside the workspace"));
        }
        assertThat(ok("grep", "pattern", "elsewhere")).isEqualTo("No lines match.");
        assertThat(other).hasContent("elsewhere");
        assertThat(outside.resolve("new.txt")).doesNotExist();
    }

    @Test
    void readsALongFileInPages() throws Exception {
        file("long", ("x".repeat(99) + "\n").repeat(1000));
        assertThat(ok("read", "path", "long")).hasSizeLessThan(30_000).endsWith("of 1000. Go on with offset 289.]");
        assertThat(ok("read", "path", "long", "offset", 1000, "limit", null))
                .startsWith("1000\tx")
                .hasLineCount(1);
        assertThat(error("read", "path", "long", "offset", 1001)).contains("only 1000 lines");
    }

    @Test
    @Timeout(60)
    @DisabledOnOs(value = OS.WINDOWS, disabledReason = "Windows has no FIFOs")
    void namesWhatCannotBeRead() throws Exception {
        Files.write(root.resolve("image"), new byte[] {(byte) 0x89, 0, 0, 0, 1, 2, 3});
        Files.write(root.resolve("huge"), new byte[(16 << 20) + 1]);
        ok("bash", "command", "mkfifo pipe");
        assertThat(error("read", "path", "image")).contains("binary");
        assertThat(error("read", "path", "huge")).contains("16 MB");
        assertThat(error("read", "path", "pipe")).contains("not a regular file");
        assertThat(error("read", "path", "gone")).contains("does not exist");
        assertThat(error("read", "path", "a\0b")).contains("Nul");
        assertThat(error("write", "path", ".", "content", "")).contains("is a folder");
    }

    @Test
    void globsAsPeopleWriteThem() throws Exception {
        for (String name : List.of("A.java", "src/B.java", "src/ui/c.ts", "src/ui/[id]/d.tsx", "out/E.java")) {
            file(name, "");
        }
        file(".gitignore", "out/");
        assertThat(ok("glob", "pattern", "*.java")).isEqualTo("A.java\nsrc/B.java");
        assertThat(ok("glob", "pattern", "./*.java")).isEqualTo("A.java");
        assertThat(ok("glob", "pattern", "src/**/*.{ts,tsx}")).isEqualTo("src/ui/[id]/d.tsx\nsrc/ui/c.ts");
        assertThat(ok("glob", "pattern", "ui/[id]/*", "path", "src")).isEqualTo("src/ui/[id]/d.tsx");
        assertThat(ok("glob", "pattern", "[!A].jav?")).isEqualTo("src/B.java");
    }

    @Test
    void grepIsNoWayRoundTheReadPolicy() throws Exception {
        for (String name : List.of("a.txt", ".env", "private/b.txt")) {
            file(name, "one\nPassword=1\n");
        }
        assertThat(ok("grep", "pattern", "password", "ignore_case", true))
                .isEqualTo("a.txt:2:Password=1\n[Files not searched, because the policy guards them: 2]");
        assertThat(ok("grep", "pattern", "Pass", "path", ".env")).doesNotContain("=1");
    }

    @Test
    @Timeout(60)
    void grepIsBounded() throws Exception {
        file("a", ("a".repeat(500) + "!\n").repeat(300));
        assertThat(ok("grep", "pattern", "(a+)+$")).isEqualTo("No lines match.");
        assertThat(ok("grep", "pattern", "a")).hasLineCount(201).endsWith("Narrow the search.]");
        assertThat(error("grep", "pattern", "((a{1000}){1000}){1000}")).contains("too large");
        assertThat(error("grep", "pattern", "(?<=a)b")).contains("RE2");
    }
}
