package dev.tandem.release.packaging;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tandem.release.Checkout;
import dev.tandem.release.Machine;
import java.io.IOException;
import java.lang.module.ModuleFinder;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.List;
import java.util.regex.Pattern;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What the published jars hold. */
class JarsIT {
    private static final String OPTIMISED_PARSER = "x86_64-linux-gnu-tree-sitter.so";

    private static Path jar(String artifact) {
        return Checkout.ROOT.resolve("%1$s/target/%1$s-%2$s.jar".formatted(artifact, Machine.VERSION));
    }

    private static byte[] read(ZipFile jar, String name, int bytes) throws IOException {
        ZipEntry entry = jar.getEntry(name);
        assertThat(entry).as(name).isNotNull();
        return jar.getInputStream(entry).readNBytes(bytes);
    }

    /** The grammars whose licences the jar names. */
    private static List<String> grammars(ZipFile jar) throws IOException {
        return Pattern.compile("(?m)^  (?!tree-sitter )(\\S+) +\\S+ +MIT ")
                .matcher(new String(read(jar, "META-INF/THIRD-PARTY.txt", Integer.MAX_VALUE), UTF_8))
                .results()
                .map(row -> row.group(1))
                .toList();
    }

    @ParameterizedTest
    @CsvSource({
        "tandem-core, dev.tandem.core",
        "tandem-context, dev.tandem.context",
        "tandem-repo-graph, dev.tandem.repograph",
        "tandem-providers, dev.tandem.providers",
        "tandem-testkit, dev.tandem.testkit",
        "tandem-engine, dev.tandem.engine"
    })
    void eachDeclaresItsModuleName(String artifact, String module) {
        assertThat(ModuleFinder.of(jar(artifact)).findAll())
                .map(found -> found.descriptor().name())
                .containsExactly(module);
    }

    /** Each file must start as its system's libraries do. ELF and Mach-O also name the processor there. */
    @ParameterizedTest
    @CsvSource({
        "x86_64-linux-gnu, so, 7f454c46.{28}3e00",
        "aarch64-linux-gnu, so, 7f454c46.{28}b700",
        "x86_64-macos, dylib, cffaedfe07000001.*",
        "aarch64-macos, dylib, cffaedfe0c000001.*",
        "x86_64-windows, dll, 4d5a.*"
    })
    void theParserAndEveryGrammarAreThereFor(String platform, String extension, String header) throws IOException {
        Path binding = Checkout.files(Machine.engine().resolve("lib")).stream()
                .filter(jar -> jar.getFileName().toString().startsWith("tree-sitter-"))
                .findFirst()
                .orElseThrow();
        try (ZipFile parser = new ZipFile(binding.toFile());
                ZipFile graph = new ZipFile(jar("tandem-repo-graph").toFile())) {
            String core = "lib/%s-tree-sitter.%s".formatted(platform, extension);
            assertThat(HexFormat.of().formatHex(read(parser, core, 20))).matches(header);
            for (String grammar : grammars(graph)) {
                String name = "META-INF/tandem/lib/%s-tree-sitter-%s.%s".formatted(platform, grammar, extension);
                assertThat(HexFormat.of().formatHex(read(graph, name, 20)))
                        .as(name)
                        .matches(header);
            }
        }
    }

    @Test
    void theLicenceOfEveryNativeLibraryIsNamed() throws IOException {
        try (ZipFile graph = new ZipFile(jar("tandem-repo-graph").toFile())) {
            assertThat(graph.stream()
                            .map(ZipEntry::getName)
                            .filter(name -> name.matches(".*\\.(so|dylib|dll)"))
                            .filter(name -> !name.endsWith(OPTIMISED_PARSER))
                            .map(name -> name.replaceAll(".*-tree-sitter-|\\.\\w+$", "")))
                    .isNotEmpty()
                    .hasSameElementsAs(grammars(graph));
            assertThat(new String(read(graph, "META-INF/THIRD-PARTY.txt", Integer.MAX_VALUE), UTF_8))
                    .contains(OPTIMISED_PARSER);
        }
    }
}
