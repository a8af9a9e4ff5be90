package dev.tandem.repograph.internal.syntax;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

@EnabledOnOs(OS.LINUX)
class NativeMemoryTest {
    private static final String JDK = System.getProperty("java.home");

    @TempDir
    Path folder;

    /** Parses a text on some threads at once. Prints each outcome, and then how far the peak memory rose, in MiB. */
    public static final class Parses {
        public static void main(String[] arguments) throws Exception {
            Grammar grammar = Grammar.bundled(arguments[0]);
            byte[] text = Files.readAllBytes(Path.of("text"));
            parse(grammar, "".getBytes(UTF_8));
            long before = peakMib();
            List<Thread> threads = new ArrayList<>();
            for (int i = 0; i < Integer.parseInt(arguments[1]); i++) {
                threads.add(new Thread(() -> System.out.println(parse(grammar, text))));
            }
            threads.forEach(Thread::start);
            for (Thread thread : threads) {
                thread.join();
            }
            System.out.println(peakMib() - before);
        }

        private static String parse(Grammar grammar, byte[] text) {
            try (Parser parser = new SyntaxParser()) {
                return parser.parse(grammar, text, Duration.ofMinutes(2)).isBroken() ? "broken" : "parsed";
            } catch (UnparsableException e) {
                return e.getMessage();
            }
        }

        private static long peakMib() throws IOException {
            return Long.parseLong(
                            Files.readString(Path.of("/proc/self/status")).replaceAll("(?s).*VmHWM:\\s*(\\d+).*", "$1"))
                    / 1024;
        }
    }

    private void check(String grammar, String text, int threads, String outcome, int maxMib) throws Exception {
        Files.writeString(folder.resolve("text"), text);
        // A heap that is resident from the start leaves only native memory to grow.
        List<String> lines = Jvm.run(
                        JDK,
                        folder,
                        "-Xms200m",
                        "-Xmx200m",
                        "-XX:+AlwaysPreTouch",
                        Parses.class.getName(),
                        grammar,
                        "" + threads)
                .output()
                .lines()
                .toList();

        assertThat(lines.subList(0, lines.size() - 1)).hasSize(threads).containsOnly(outcome);
        assertThat(Integer.parseInt(lines.get(threads))).isLessThan(maxMib);
    }

    @Test
    void aDenseTableIsRefusedWithinTheLimitForOneFile() throws Exception {
        String table = "t = [\n" + ("1,".repeat(100) + "\n").repeat(9500) + "]\n";

        check("python", table, 1, "parsing needs more than 256 MiB of memory", 280);
    }

    /** Each of these parses takes about 75 MiB. */
    @Test
    void manyThreadsStayWithinTheTotal() throws Exception {
        String blocks = IntStream.range(0, 379)
                .mapToObj(depth -> " ".repeat(depth) + "if x:\n")
                .collect(Collectors.joining());

        check("python", blocks + " ".repeat(379) + "\"\";".repeat(30_000) + "\n", 6, "parsed", 320);
    }

    @Test
    void anOrdinarySourceOfTheLargestSizeIsParsed() throws Exception {
        String method =
                "    int total(int[] a, int n) { for (int i = 0; i < n; i++) { sum += a[i] * 0x1f; } return sum; }\n";

        // The nesting puts the methods too deep to be copied to the heap, which saves time and no native memory.
        String source = "class A {".repeat(200) + method.repeat(((2 << 20) - 2000) / method.length()) + "}".repeat(200);
        check("java", source, 1, "parsed", 256);
    }
}
