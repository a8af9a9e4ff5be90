package dev.tandem.repograph.spi;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tandem.repograph.internal.language.FactReader;
import dev.tandem.repograph.internal.language.Fixture;
import dev.tandem.repograph.internal.language.Languages;
import dev.tandem.repograph.internal.language.MemorySources;
import dev.tandem.repograph.internal.syntax.UnparsableException;
import java.io.IOException;
import java.io.OutputStream;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.jar.JarEntry;
import java.util.jar.JarOutputStream;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Builds a provider's jar as a host would. Its grammar comes from a jar that Tandem does not bundle. */
class LanguageProviderTest {
    private static String source(String id, String extension, String grammar) {
        return """
            import dev.tandem.repograph.SymbolKind;
            import dev.tandem.repograph.spi.*;
            import java.util.List;

            public final class Bash implements LanguageProvider {
              public String id() { return "%s"; }
              public List<String> extensions() { return List.of("%s"); }
              public String grammar() { return "%s"; }

              public void read(SyntaxNode node, Outline outline) {
                Runnable inside = () -> node.children().forEach(child -> read(child, outline));
                if (node.text().equals("explode")) throw new IllegalArgumentException("explode");
                if (node.type().equals("function_definition")) {
                  outline.define(SymbolKind.FUNCTION, node.field("name").orElseThrow(), node, inside);
                  return;
                }
                if (node.type().equals("command")) {
                  SyntaxNode command = node.field("name").orElseThrow();
                  if (command.text().equals("source")) {
                    outline.addImport(node.field("argument").map(SyntaxNode::text).orElse(""), node);
                  } else {
                    outline.call(command);
                  }
                }
                inside.run();
              }

              public List<String> importedPaths(String importingPath, String target) {
                return List.of(importingPath + "/../" + target, target);
              }
            }
            """.formatted(id, extension, grammar);
    }

    @TempDir
    Path folder;

    private URLClassLoader host(String id, String extension, String grammar) throws IOException {
        Path source = Files.writeString(folder.resolve("Bash.java"), source(id, extension, grammar));
        assertThat(ToolProvider.getSystemJavaCompiler()
                        .run(
                                null,
                                null,
                                null,
                                "-proc:none",
                                "-cp",
                                System.getProperty("java.class.path"),
                                source.toString()))
                .isZero();
        Path jar = folder.resolve("bash.jar");
        try (OutputStream file = Files.newOutputStream(jar);
                JarOutputStream out = new JarOutputStream(file)) {
            out.putNextEntry(new JarEntry("Bash.class"));
            out.write(Files.readAllBytes(folder.resolve("Bash.class")));
            out.putNextEntry(new JarEntry("META-INF/services/" + LanguageProvider.class.getName()));
            out.write("Bash\n".getBytes(UTF_8));
        }
        return new URLClassLoader(new URL[] {jar.toUri().toURL()}, getClass().getClassLoader());
    }

    @Test
    void aJarAddsSymbolsImportsAndCalls() throws Exception {
        try (URLClassLoader loader = host("bash", "SH", "bash")) {
            Languages languages = Languages.load(loader);
            Fixture fixture = new Fixture(languages, Fixture.files("""
                    //- bin/main.sh
                    source ../lib/tax.sh
                    total() {
                      rate "$1"
                    }
                    //- lib/tax.sh
                    rate() { echo 1; }
                    //- lib/other.sh
                    rate() { echo 2; }
                    """));

            fixture.checkDefinitions("bin/main.sh", "FUNCTION total 2-4")
                    .checkImports("bin/main.sh", "../lib/tax.sh -> lib/tax.sh")
                    .checkCalls("bin/main.sh", "total -> lib/tax.sh:1 rate (inferred)");
            assertThat(fixture.signatures("bin/main.sh")).containsExactly("total()");
            assertThat(languages.fingerprint()).isNotEqualTo(MemorySources.LANGUAGES.fingerprint());
            try (FactReader reader = languages.newReader()) {
                assertThat(reader.read("bash", "TOKEN=x".getBytes(UTF_8)).secrets())
                        .hasSize(1);
                assertThatThrownBy(() -> reader.read("bash", "explode".getBytes(UTF_8)))
                        .isInstanceOf(UnparsableException.class)
                        .hasMessage("The language provider Bash failed: java.lang.IllegalArgumentException");
            }
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            java | bash | bash | has the id "java", which is taken
            bash | json | bash | claims .json files, which are json
            bash | .sh  | bash | has the extension ".sh"; expected lower-case letters
            bash | bash | moon | needs the grammar moon, but no jar has lib/
            """)
    void aProviderThatCannotWorkIsNamed(String id, String extension, String grammar, String cause) throws IOException {
        try (URLClassLoader loader = host(id, extension, grammar)) {
            assertThatThrownBy(() -> Languages.load(loader))
                    .isInstanceOf(IllegalStateException.class)
                    .hasMessageStartingWith("The language provider Bash " + cause);
        }
    }
}
