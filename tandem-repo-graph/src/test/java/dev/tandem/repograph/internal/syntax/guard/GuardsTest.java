package dev.tandem.repograph.internal.syntax.guard;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class GuardsTest {
    private static final Pattern HEREDOC = Pattern.compile("<<[-~]?(?:(['\"`])(?!\\w\\1)|[\\wé]{2}|é)");

    @Test
    void aProcessSurvivesEveryHostileFile(@TempDir Path folder) throws Exception {
        Path output = folder.resolve("output");
        String classPath =
                System.getProperty("java.class.path") + File.pathSeparator + System.getProperty("jdk.module.path", "");
        Process child = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "--enable-native-access=ALL-UNNAMED",
                        "-XX:TieredStopAtLevel=1",
                        "-cp",
                        classPath,
                        HostileFiles.class.getName())
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .redirectOutput(output.toFile())
                .start();
        try {
            child.waitFor(5, TimeUnit.MINUTES);
            assertThat(Files.readAllLines(output))
                    // Where the parser's stack can be watched, the most ambiguous files are refused instead.
                    .map(line ->
                            line.replaceFirst("( or \\w+: )it has too many unresolved ambiguities at once", "$1read"))
                    .containsSubsequence(HostileFiles.all().stream()
                            .map(each -> each.language() + ", " + each.name() + ": " + each.outcome())
                            .toList());
            assertThat(child.exitValue()).isZero();
        } finally {
            child.destroyForcibly();
        }
    }

    @Test
    void ordinaryComparisonsGenericsAndStringsAreNotRefused() {
        String line = "for (; i < n && j < m; i++) { Map<A, List<int[]>> m = a << 2 < b ? f(\"(\") : g('{'); }\n";
        assertThat(Guards.refusal("java", line.repeat(2000).getBytes(UTF_8))).isEmpty();
    }

    @Test
    void rubyTagsShrinkAtBothEndsAndStayDistinct() {
        assertThat(rewrite("ruby", "a = <<~RUBY.strip\n  b = <<-'SQL'\n  A\n  SQL\nRUBY\nlist <<item\nc = \"<<\"\n"))
                .isEqualTo("a = <<~B   .strip\n  b = <<-'C'  \n  A\n  C  \nB   \nlist<< item\nc = \"< \"\n");
    }

    @Test
    void kotlinKeepsStringsWithCodeBeforePlainOnes() {
        String text = "f(\"x\")\n".repeat(600) + "g(\"${h(\"y\")}\", '\"', \"\"\"\n\"\"\") // \"\n";
        assertThat(rewrite("kotlin", text))
                .startsWith("f(\"x\")\n")
                .endsWith("f(_  )\ng(\"${h(\"y\")}\", '_', _( \n  )) // _\n");
    }

    @Test
    void pythonKeepsACommentLineThatMayEndAString() {
        String text = "s = '''\n" + "# title\n".repeat(100) + "# end'''\n";
        assertThat(rewrite("python", text)).endsWith("       \n# end'''\n");
    }

    @Provide
    Arbitrary<String> fragments() {
        return Arbitraries.of("<<|<|~|-|AB|A|é|\"|\"\"\"|'|`|\n|\nAB\n| |${|}|\\|/*|*/|//".split("\\|", -1))
                .list()
                .ofMaxSize(30)
                .map(parts -> String.join("", parts));
    }

    @Property(tries = 3000, seed = "1")
    void noRubyTagIsLeftLongerThanALetter(@ForAll("fragments") String text) {
        assertThat(rewrite("ruby", text)).doesNotContainPattern(HEREDOC);
    }

    @Property(tries = 300, seed = "1")
    void noKotlinTextIsLeftWithTooManyQuotes(@ForAll("fragments") String text) {
        assertThat(rewrite("kotlin", text.repeat(1100)).chars().filter(c -> c == '"'))
                .hasSizeLessThan(1024);
    }

    @Test
    void anInterruptOutlastsTheWaitForADeepStack() {
        Thread.currentThread().interrupt();
        assertThat(DeepStack.<Thread>call(1 << 20, Thread::currentThread)).isNotSameAs(Thread.currentThread());
        assertThat(Thread.interrupted()).isTrue();
    }

    private static String rewrite(String grammar, String text) {
        byte[] before = text.getBytes(UTF_8);
        byte[] after = Guards.rewrite(grammar, before);
        assertThat(new String(before, UTF_8)).isEqualTo(text);
        assertThat(lineFeeds(after)).isEqualTo(lineFeeds(before));
        return new String(after, UTF_8);
    }

    private static int[] lineFeeds(byte[] text) {
        return IntStream.rangeClosed(0, text.length)
                .filter(i -> i == text.length || text[i] == '\n')
                .toArray();
    }
}
