package dev.tandem.repograph.internal.syntax.guard;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tandem.repograph.Repo;
import dev.tandem.repograph.internal.language.FactReader;
import dev.tandem.repograph.internal.language.Languages;
import dev.tandem.repograph.internal.syntax.UnparsableException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Only the packaged jar has the binding that can watch the parser's stack on this JDK. */
@EnabledOnOs(value = OS.LINUX, architectures = "amd64")
class GuardsIT {
    private static final int MAX_PEAK_KB = 400_000;

    /** None of these has anything that a count of characters could see as unclosed. */
    @ParameterizedTest
    @ValueSource(strings = {"java.home", "tandem.maven.jdk"})
    void aTangledFileIsRefusedInBoundedMemory(String jdk, @TempDir Path folder) {
        ProcessBuilder reader = Repo.java(Reader.class);
        String home = System.getProperty(jdk);
        reader.command().set(0, Path.of(home, "bin", "java").toString());
        reader.command().addAll(1, List.of("-Xmx64m", "-XX:+UseSerialGC"));

        List<String> lines = new Repo(folder).run(reader).lines().toList();

        assertThat(lines.subList(0, 6)).containsOnly("it has too many unresolved ambiguities at once");
        assertThat(lines.get(6)).isEqualTo("read");
        assertThat(Long.parseLong(lines.get(7).replaceAll("\\D", ""))).isLessThan(MAX_PEAK_KB);
    }

    public static final class Reader {
        public static void main(String[] arguments) throws IOException {
            try (FactReader reader =
                    Languages.load(Reader.class.getClassLoader()).newReader()) {
                read(reader, "java", "class A { int x = " + "a/*>*/<".repeat(5000));
                read(reader, "csharp", "class A { int x = " + "a/*>*/<".repeat(5000));
                read(reader, "typescript", "(|a /*)*/".repeat(5000));
                read(reader, "java", "class A { int x = " + "*a=".repeat(1500));
                read(reader, "javascript", "x = " + "*a=".repeat(1500));
                // Few forks, under a tall stack that would be copied for each way through them.
                read(reader, "java", "class A { int x = " + "a/*>*/<".repeat(100) + "a" + "/**/".repeat(100_000));
                read(reader, "java", "class A { int x = " + "a/*>*/<".repeat(100));
            }
            Files.readAllLines(Path.of("/proc/self/status")).stream()
                    .filter(line -> line.startsWith("VmHWM"))
                    .forEach(System.out::println);
        }

        private static void read(FactReader reader, String language, String text) {
            try {
                reader.read(language, text.getBytes(UTF_8));
                System.out.println("read");
            } catch (UnparsableException e) {
                System.out.println(e.getMessage());
            }
        }
    }
}
