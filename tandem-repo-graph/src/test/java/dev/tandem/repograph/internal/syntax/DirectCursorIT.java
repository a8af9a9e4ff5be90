package dev.tandem.repograph.internal.syntax;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledIfSystemProperty;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** Reading a tree's memory must give just what tree-sitter's own cursor does, which serves any library that is named. */
@EnabledOnOs(value = OS.LINUX, architectures = "amd64")
@DisabledIfSystemProperty(named = "tandem.java23.phase", matches = "none")
class DirectCursorIT {
    private static final String JDK = System.getProperty("java.home");
    private static final String TESTS =
            Path.of("src/test/resources/fixtures").toAbsolutePath().toString();

    @TempDir
    Path folder;

    /** Prints a hash of the tree of each file in each language's fixtures: whole, and cut off in the middle. */
    public static final class Trees {
        public static void main(String[] arguments) throws IOException {
            System.out.println(CoreLibrary.hasKnownLayout(CoreLibrary.fastest())
                    && CoreLibrary.hasKnownLayout(CoreLibrary.ofJni()));
            try (SyntaxParser parser = new SyntaxParser()) {
                for (String name : List.of(
                        "java",
                        "kotlin",
                        "python",
                        "javascript",
                        "typescript",
                        "tsx",
                        "go",
                        "rust",
                        "c",
                        "cpp",
                        "c_sharp",
                        "ruby",
                        "php")) {
                    String folder = name.replace("tsx", "typescript").replace("_", "");
                    for (String block : blocks(Path.of(arguments[0], folder))) {
                        for (String text : List.of(block, block.substring(0, block.length() / 2))) {
                            SyntaxTree tree =
                                    parser.parse(Grammar.bundled(name), text.getBytes(UTF_8), Duration.ofMinutes(1));
                            System.out.println(
                                    name + " " + tree.nodes[SyntaxTree.AFTER] + " " + Arrays.hashCode(tree.nodes));
                        }
                    }
                }
            }
        }

        private static List<String> blocks(Path folder) throws IOException {
            StringBuilder all = new StringBuilder();
            try (Stream<Path> files = Files.list(folder)) {
                for (Path file : files.filter(Files::isRegularFile).sorted().toList()) {
                    all.append(Files.readString(file).replaceAll(" //~ .*", ""));
                }
            }
            return List.of(all.toString().split("(?m)^//- .*", -1));
        }
    }

    @Test
    void bothBindingsReadTheTreesThatTheNativeCursorWalks() throws Exception {
        Path library = folder.resolve("tree-sitter.so");
        Files.write(library, NativeLibraries.read(CoreLibrary.ofJni()));
        String main = Trees.class.getName();
        Jvm walked = Jvm.run(JDK, folder, "-D" + CoreLibrary.PROPERTY + "=" + library, main, TESTS);
        Jvm expected = new Jvm(0, walked.output().replaceFirst("false", "true"));

        assertThat(walked.output()).startsWith("false\njava ").contains("\nphp ");
        assertThat(Jvm.run(JDK, folder, main, TESTS)).isEqualTo(expected);
        assertThat(Jvm.run(
                        System.getProperty("tandem.maven.jdk"), folder, "-Dtandem.treesitter.binding=jni", main, TESTS))
                .isEqualTo(expected);
    }

    /** The build takes it from conda-forge, and goes on without it where micromamba is missing. */
    @Test
    @Tag("external")
    void theJarHasTheOptimisedLibrary() {
        assertThat(CoreLibrary.fastest()).isNotEqualTo(CoreLibrary.ofJni());
    }

    @Test
    void aNamedLibraryThatCannotBeLoadedIsAnErrorThatNamesTheSetting() throws Exception {
        assertThat(Jvm.run(JDK, folder, "-D" + CoreLibrary.PROPERTY + "=nowhere.so", Trees.class.getName(), TESTS)
                        .output())
                .contains("Cannot use nowhere.so, which tandem.treesitter.library names");
    }
}
