package dev.tandem.repograph.internal.language.data;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tandem.repograph.internal.language.facts.FileFacts;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DataFormatsTest {
    private static FileFacts read(String id, String text) {
        return DataFormats.read(id, text.getBytes(UTF_8));
    }

    private static List<String> keys(String id, String text) {
        return read(id, text).configKeys().stream()
                .map(key -> key.line() + ":" + key.key())
                .toList();
    }

    private static List<String> headings(String id, String text) {
        return read(id, text).headings().stream()
                .map(h -> h.line() + ":" + h.level() + ":" + h.title())
                .toList();
    }

    @ParameterizedTest
    @CsvSource({
        "a/Package.JSON,json",
        "ci.Yml,yaml",
        "Cargo.lock,toml",
        "App.csproj,xml",
        ".npmrc,ini",
        ".ENV,env",
        "a/.env.local,env",
        "prod.env,env",
        "docker.env.example,env",
        "app.yml.bak,yaml",
        "app.ini~,ini",
        "ID_RSA,key",
        "tls.key,key",
        ".netrc,key",
        "README.MD,markdown",
        "index.rst,rst",
        "id_rsa.pub,",
        "vite.env.ts,",
        "env,",
        "Makefile.in,",
        "id_rsa_parser.go,"
    })
    void knowsFilesByName(String path, String id) {
        assertThat(DataFormats.idFor(path).orElse(null)).isEqualTo(id);
    }

    @Test
    void jsonMayHaveCommentsAndTrailingCommas() {
        assertThat(keys("json", """
                { // "no": 1
                  "größe": {"url": "http://x/*y", /* "no": 2 */ "b": [1, {"c": 2}, {"c": 3},],},
                  bare: 'x', "say": "a \\"b\\": c",
                }
                """))
                .containsExactly("2:größe", "2:größe.url", "2:größe.b", "2:größe.b.c", "3:bare", "3:say");
    }

    @Test
    void brokenJsonLosesOnlyItsLine() {
        assertThat(keys("json", """
                {
                  "a": "never closed,
                  "b": 1
                  "c" {"d": [1, 2},
                  "e": 2
                """)).containsExactly("2:a", "3:b", "4:c", "4:c.d", "5:e");
    }

    @Test
    void yamlFollowsIndentation() {
        assertThat(keys("yaml", """
                base: &base
                  url: http://x:80 # no: 1
                jobs:
                - run: |
                    no: 2
                  "with": {a: 1, b: [c, {d: 2}]}
                  <<: *base
                {{- if .Values.x }}
                bad: "never closed
                list: [1, 2
                last: 1
                ---
                second: 1
                """))
                .containsExactly(
                        "1:base",
                        "2:base.url",
                        "3:jobs",
                        "4:jobs.run",
                        "6:jobs.with",
                        "6:jobs.with.a",
                        "6:jobs.with.b",
                        "6:jobs.with.b.d",
                        "9:bad",
                        "10:list",
                        "11:last",
                        "13:second");
    }

    @Test
    void tomlHasTablesAndInlineTables() {
        assertThat(keys("toml", """
                text = '''
                no = 1
                '''
                [target."cfg(unix)".deps] # no = 2
                libc = { version = "1", features = ["a"] }
                open = [1,
                [[bin]]
                a.b = 1
                """))
                .containsExactly(
                        "1:text",
                        "4:target.cfg(unix).deps",
                        "5:target.cfg(unix).deps.libc",
                        "5:target.cfg(unix).deps.libc.version",
                        "5:target.cfg(unix).deps.libc.features",
                        "6:target.cfg(unix).deps.open",
                        "7:bin",
                        "8:bin.a.b");
    }

    @Test
    void xmlExpandsNothing() {
        assertThat(keys("xml", """
                <?xml version="1.0"?>
                <!DOCTYPE p [<!ENTITY more "&lt;no/>"> <!ENTITY file SYSTEM "other.xml">]>
                <p a="1>2"><!-- <no/> -->
                  <q>&more;&file;<![CDATA[<no/>]]><unclosed></q>
                  <r/><r/>
                </p>
                """)).containsExactly("3:p", "4:p.q", "4:p.q.unclosed", "5:p.r");
    }

    @Test
    void lineFormatsHaveContinuations() {
        assertThat(keys("properties", "! no=1\na.b = 1\\\n  no=2\nc:3\nd 4")).containsExactly("2:a.b", "4:c", "5:d");
        assertThat(keys("ini", "top=1\n[s]\n; no=1\n\ta = 1\n\t\tno = 2\n\tb: 2"))
                .containsExactly("1:top", "2:s", "4:s.a", "6:s.b");
        assertThat(keys("env", "export A=1\nB=\"x\nNO=y\"\n# NO=1\nC=\"open\nD=\"z\"\nE="))
                .containsExactly("1:A", "2:B", "5:C", "6:D", "7:E");
    }

    @Test
    void markdownSkipsCodeAndFrontMatter() {
        assertThat(headings("markdown", """
                ---
                # no
                title: no
                ---
                # Use `open()` [now](http://x) {#use}
                ```sh
                # no
                ```
                Second *part*
                ---
                """)).containsExactly("5:1:Use open() now", "9:2:Second part");
    }

    @Test
    void rstLevelsFollowFirstUse() {
        assertThat(headings("rst", """
                =====
                 Top
                =====
                ``One``
                =======

                text::

                    no
                    ====

                ----

                Deep
                ~~~~

                Two
                ===
                """)).containsExactly("2:1:Top", "4:2:One", "14:3:Deep", "17:2:Two");
    }
}
