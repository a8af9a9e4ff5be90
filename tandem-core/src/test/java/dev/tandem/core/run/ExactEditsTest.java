package dev.tandem.core.run;

import static dev.tandem.core.run.Direct.json;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tandem.core.tool.ToolResult;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.FutureTask;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** An edit changes exactly what was asked, or refuses with the cause. */
class ExactEditsTest {
    private static final Charset SHIFT_JIS = Charset.forName("Shift_JIS");
    private static final Charset CYRILLIC = Charset.forName("windows-1251");

    @TempDir
    Path root;

    private Path save(String text, Charset charset) throws IOException {
        return Files.write(root.resolve("a"), text.getBytes(charset));
    }

    private ToolResult call(String tool, Object... arguments) throws InterruptedException {
        try (Tandem tandem = Direct.in(root).build()) {
            return tandem.execute(tool, json(arguments));
        }
    }

    private ToolResult edit(String from, String to) throws InterruptedException {
        return call("edit", "path", "a", "old_string", from, "new_string", to, "replace_all", true);
    }

    private ToolResult write(String content) throws InterruptedException {
        return call("write", "path", "a", "content", content);
    }

    private void assertRefused(String from, String to, String cause) throws Exception {
        byte[] before = Files.readAllBytes(root.resolve("a"));
        ToolResult result = edit(from, to);
        assertThat(result.output()).contains(cause);
        assertThat(result.isError()).isTrue();
        assertThat(root.resolve("a")).hasBinaryContent(before);
    }

    @Test
    void theSecondByteOfAKanjiIsNoBackslash() throws Exception {
        Path file = save("表示 ソート\npath=a\\b\n", SHIFT_JIS);
        assertThat(edit("\\", "/").output()).isEqualTo("Edited a in 1 place.");
        assertThat(file).hasBinaryContent("表示 ソート\npath=a/b\n".getBytes(SHIFT_JIS));
    }

    @Test
    void aWrongGuessSplitsNoCharacter() throws Exception {
        save("x予x\npath=a\\b\n", SHIFT_JIS);
        assertRefused("\\", "/", "half of a character");
    }

    @Test
    void aDoubtfulGuessWritesOnlyTheCharactersThatTheFileHas() throws Exception {
        Path file = save("ПРИВЕТ\nx\n", CYRILLIC);
        assertRefused("x", "Ж", "would damage it");
        String shown = call("read", "path", "a")
                .output()
                .lines()
                .findFirst()
                .orElseThrow()
                .substring(2);
        edit("x", shown);
        assertThat(file).hasBinaryContent("ПРИВЕТ\nПРИВЕТ\n".getBytes(CYRILLIC));

        save("zażółć x\n", Charset.forName("windows-1250"));
        assertRefused("x", "ñ", "would damage it");
    }

    @Test
    void westernTextTakesNewAccents() throws Exception {
        Charset western = Charset.forName("windows-1252");
        Path file = save("café \"€\\\"\" x\n", western);
        edit("x", "déjà");
        assertThat(file).hasBinaryContent("café \"€\\\"\" déjà\n".getBytes(western));
    }

    @Test
    void enoughTextSettlesTheEncoding() throws Exception {
        String text = "# Загрузить настройки из файла и проверить их перед запуском\n";
        Path file = save(text + "x\n", CYRILLIC);
        edit("x", "Ещё");
        assertThat(file).hasBinaryContent((text + "Ещё\n").getBytes(CYRILLIC));
    }

    @ParameterizedTest
    @ValueSource(strings = {"Привет", "Не удалось открыть файл"})
    void grepFindsCyrillic(String words) throws Exception {
        save("x = '" + words + "'\n", CYRILLIC);
        assertThat(call("grep", "pattern", words).output()).isEqualTo("a:1:x = '" + words + "'");
    }

    @Test
    void grepSaysWhereAGuessMayHideAMatch() throws Exception {
        save("x = 'zażółć'\n", Charset.forName("windows-1250"));
        assertThat(call("grep", "pattern", "zażółć").output()).endsWith("non-ASCII text may have been missed: 1]");
        assertThat(call("grep", "pattern", "y").output()).isEqualTo("No lines match.");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            '# -*- coding: latin-1 -*-'                            | ISO-8859-1
            '#!/usr/bin/python\\n# vim: set fileencoding=cp1252 :' | windows-1252
            <?xml version="1.0" encoding="ISO-8859-1"?>            | ISO-8859-1
            <html>\\n<head>\\n<meta charset="iso-8859-15">         | ISO-8859-15
            @charset "iso-8859-1";                                 | ISO-8859-1
            open(f, encoding="latin-1")                            | UTF-8
            '# Sends text/html; charset=ISO-8859-1'                | UTF-8
            """)
    void aDeclarationHoldsWhileTheFileIsStillAscii(String header, String charset) throws Exception {
        String text = header.replace("\\n", "\n") + "\nz=\"?\"\n";
        byte[] expected = text.replace("\"?\"", "\"café\"").getBytes(Charset.forName(charset));
        Path file = save(text, UTF_8);
        edit("\"?\"", "\"café\"");
        assertThat(file).hasBinaryContent(expected);

        Files.delete(file);
        write(text.replace("\"?\"", "\"café\""));
        assertThat(file).hasBinaryContent(expected);
    }

    @ParameterizedTest
    @CsvSource({"c.yml,UTF-8", "run.sh,UTF-8", "a.b/c.py,ISO-8859-1", "c.rb,ISO-8859-1"})
    void aCommentDeclaresAnEncodingOnlyWhereTheLanguageObeysIt(String path, String charset) throws Exception {
        String text = "# encoding: latin1 for the db\nname = é\n";

        call("write", "path", path, "content", text);

        assertThat(root.resolve(path)).hasBinaryContent(text.getBytes(Charset.forName(charset)));
    }

    @Test
    void noEscapeSequenceOfIso2022IsEdited() throws Exception {
        save("表示 ソート、設定を読み込んで確かめる。設定を読み込んで確かめる\nx=$\n", Charset.forName("ISO-2022-JP"));
        assertRefused("$", "D", "ISO-2022");
    }

    @Test
    void theBytesFollowANewDeclaration() throws Exception {
        String xml = "<?xml version=\"1.0\" encoding=\"%s\"?>\n<a>café</a>\n";
        Path file = save(xml.formatted("ISO-8859-1"), ISO_8859_1);
        write(xml.formatted("UTF-8"));
        assertThat(file).hasBinaryContent(xml.formatted("UTF-8").getBytes(UTF_8));
        edit("UTF-8", "ISO-8859-1");
        assertThat(file).hasBinaryContent(xml.formatted("ISO-8859-1").getBytes(ISO_8859_1));
        write("<a>café</a>\n");
        assertThat(file).hasBinaryContent("<a>café</a>\n".getBytes(UTF_8));
    }

    @Test
    void declaringAnEncodingLeavesGuessedBytesAlone() throws Exception {
        Charset central = Charset.forName("windows-1250");
        Path file = save("#\nx = 'zażółć'\n", central);
        assertRefused("#", "# coding: utf-8", "is not in UTF-8");
        edit("#", "# coding: cp1250");
        assertThat(file).hasBinaryContent("# coding: cp1250\nx = 'zażółć'\n".getBytes(central));
    }

    @Test
    void aStrayByteDoesNotGarbleUtf8() throws Exception {
        save(new String("日本語\n".getBytes(UTF_8), ISO_8859_1) + "© x\n", ISO_8859_1);
        assertThat(call("read", "path", "a").output()).isEqualTo("1\t日本語\n2\t\uFFFD x\n");
        assertRefused("x", "é", "not valid UTF-8");
    }

    @Test
    void lineEndsChangeWhenAskedTo() throws Exception {
        Path file = save("a\r\nb\r\nc\n", UTF_8);
        assertThat(edit("\n", "\r\n").output()).isEqualTo("Edited a in 1 place.");
        assertRefused("\n", "\r\n", "Nothing was changed");
        assertThat(write("a\nb\nc\n").output()).contains("Nothing was changed", "line ends");
        assertThat(edit("\r\n", "\n").output()).isEqualTo("Edited a in 3 places.");
        assertThat(Files.readString(file)).isEqualTo("a\nb\nc\n");
        assertRefused("\r\n", "\n", "Nothing was changed");
    }

    @Test
    void writeGivesAShellScriptLineFeeds() throws Exception {
        Path file = save("#!/bin/sh\r\nls\r\n", UTF_8);
        write("#!/bin/sh\nls\n");
        assertThat(Files.readString(file)).isEqualTo("#!/bin/sh\nls\n");
    }

    @Test
    void aStrayCarriageReturnIsNeitherCopiedNorLost() throws Exception {
        Path file = save("a,\"x\ry\"\nb,c\n", UTF_8);
        edit("a,", "0\na,");
        edit("x\ny", "x\nz");
        assertThat(Files.readString(file)).isEqualTo("0\na,\"x\rz\"\nb,c\n");
        write("1\n2\n3\n");
        assertThat(Files.readString(file)).isEqualTo("1\n2\n3\n");
    }

    @Test
    void aFileHasOneByteOrderMark() throws Exception {
        Path file = save("\uFEFFa", UTF_8);
        write("\uFEFFb");
        assertThat(Files.readString(file)).isEqualTo("\uFEFFb");
        edit("b", "\uFEFFc");
        assertThat(Files.readString(file)).isEqualTo("\uFEFFc");
    }

    /** Work that grew with the square of the size would take hours. */
    @Test
    @Timeout(120)
    void replacesAMillionPlacesInOneLine() throws Exception {
        Path file = save("a,".repeat(1_000_000), UTF_8);
        assertThat(edit(",", ",\n").output()).isEqualTo("Edited a in 1000000 places.");
        assertThat(file).hasSize(3_000_000);
        assertRefused(",", "x".repeat(5000), "larger than 16 MB");
    }

    @Test
    void workspacesThatOverlapLoseNoEdit() throws Exception {
        Path inner = Files.createDirectory(root.resolve("inner"));
        Path file = Files.writeString(
                inner.resolve("a"),
                IntStream.range(0, 200).mapToObj(i -> "<" + i + ">").collect(Collectors.joining()));
        List<FutureTask<Object>> editors = List.of(editor(root, "inner/a", 0), editor(inner, "a", 100));
        editors.forEach(editor -> new Thread(editor).start());
        for (FutureTask<Object> editor : editors) {
            editor.get();
        }
        assertThat(file).hasContent(".".repeat(200));
    }

    private static FutureTask<Object> editor(Path workspace, String path, int from) {
        return new FutureTask<>(() -> {
            try (Tandem tandem = Direct.in(workspace).build()) {
                for (int i = from; i < from + 100; i++) {
                    tandem.execute("edit", json("path", path, "old_string", "<" + i + ">", "new_string", "."));
                }
            }
            return path;
        });
    }
}
