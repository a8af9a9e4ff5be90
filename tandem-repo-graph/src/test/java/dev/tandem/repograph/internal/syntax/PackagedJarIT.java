package dev.tandem.repograph.internal.syntax;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Only the packaged jar shows its jtreesitter layer to the JVM, so these run against it. */
class PackagedJarIT {
    private static final String JNI = "jni";
    private static final String OWN_JDK = System.getProperty("java.home");
    private static final String MAVENS_JDK = System.getProperty("tandem.maven.jdk");
    private static final String FOREIGN =
            System.getProperty("tandem.java23.phase").equals("none") || OS.WINDOWS.isCurrentOs() ? JNI : "jtreesitter";

    @TempDir
    Path folder;

    private String probe(String jdk, String binding, Path temporary, String task) throws Exception {
        Path output = Files.createTempFile(folder, "output", ".txt");
        Path errors = Files.createTempFile(folder, "errors", ".txt");
        Process process = new ProcessBuilder(
                        Path.of(jdk, "bin", "java").toString(),
                        "-XX:TieredStopAtLevel=1",
                        "-XX:+UseSerialGC",
                        // A heap that is resident from the start leaves only native memory to grow.
                        "-Xms64m",
                        "-Xmx64m",
                        "-XX:+AlwaysPreTouch",
                        "--enable-native-access=ALL-UNNAMED",
                        "-Dtandem.treesitter.binding=" + binding,
                        "-Djava.io.tmpdir=" + temporary,
                        "-cp",
                        System.getProperty("java.class.path"),
                        BindingProbe.class.getName(),
                        task)
                .redirectOutput(output.toFile())
                .redirectError(errors.toFile())
                .start();
        try {
            assertThat(process.waitFor(5, TimeUnit.MINUTES)).isTrue();
        } finally {
            process.destroyForcibly();
        }
        return Files.readString(process.exitValue() == 0 ? output : errors).replace("\r", "");
    }

    private String probe(String jdk, String binding, String task) throws Exception {
        Path temporary = Files.createTempDirectory(folder, "temporary");
        String output = probe(jdk, binding, temporary, task);
        if (!OS.WINDOWS.isCurrentOs()) {
            assertThat(temporary).isEmptyDirectory();
        }
        return output;
    }

    @Test
    void bothBindingsGiveTheSameFactsOnEachJdkAndInTwoClassLoaders() throws Exception {
        String twice = probe(MAVENS_JDK, JNI, "loaders");
        String once = twice.substring(0, twice.length() / 2);
        String facts = once.substring(JNI.length());

        assertThat(twice).startsWith("jni\nc[, translation_unit").isEqualTo(once + once);
        assertThat(probe(OWN_JDK, JNI, "facts")).isEqualTo(once);
        assertThat(probe(OWN_JDK, FOREIGN, "loaders")).isEqualTo((FOREIGN + facts).repeat(2));
    }

    /** A tree of 7,000 nodes that is not freed in each of 80 cycles would pass the bound. */
    @ParameterizedTest
    @ValueSource(strings = {JNI, "jtreesitter"})
    @EnabledOnOs(OS.LINUX)
    void closedParsersLeaveNoMemoryThreadOrFile(String binding) throws Exception {
        String[] growth = probe(OWN_JDK, binding, "cycles").strip().split(" ", -1);

        assertThat(growth).hasSize(3).endsWith("0", "0");
        assertThat(Long.parseLong(growth[0])).isLessThan(12_000);
    }

    @ParameterizedTest
    @ValueSource(strings = {JNI, "jtreesitter"})
    void aTemporaryFolderThatCannotBeWrittenIsAnErrorThatNamesTheSetting(String binding) throws Exception {
        Path notAFolder = Files.createFile(folder.resolve("file"));

        assertThat(probe(OWN_JDK, binding, notAFolder, "facts"))
                .contains(
                        "IllegalStateException: Cannot load the native library of tree-sitter from " + notAFolder
                                + ". Set the system property java.io.tmpdir to a folder that is writable and not mounted noexec.");
    }

    @Test
    void theJarHasEveryGrammarForLinuxMacOsAndWindows() throws Exception {
        Path jar = Path.of(Grammar.class
                .getProtectionDomain()
                .getCodeSource()
                .getLocation()
                .toURI());
        try (JarFile file = new JarFile(jar.toFile())) {
            List<String> entries = file.stream().map(JarEntry::getName).toList();
            for (String grammar :
                    "java kotlin python javascript typescript tsx go rust c cpp c-sharp ruby php".split(" ", -1)) {
                assertThat(entries)
                        .containsAll(Stream.of(
                                        "x86_64-linux-gnu-tree-sitter-%s.so",
                                        "aarch64-linux-gnu-tree-sitter-%s.so",
                                        "x86_64-macos-tree-sitter-%s.dylib",
                                        "aarch64-macos-tree-sitter-%s.dylib",
                                        "x86_64-windows-tree-sitter-%s.dll")
                                .map(name -> "META-INF/tandem/lib/" + name.replace("%s", grammar))
                                .toList());
            }
        }
    }
}
