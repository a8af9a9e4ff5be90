package dev.tandem.release.packaging;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tandem.release.Checkout;
import dev.tandem.release.Machine;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The zip, as someone without Maven uses it. */
class ZipIT {
    /** Root may write anywhere, until it gives that right up. */
    private static final String AS_A_USER = System.getProperty("user.name").equals("root")
            ? "setpriv --bounding-set=-dac_override --inh-caps=-dac_override "
            : "";

    private static final Pattern PRE_RELEASE =
            Pattern.compile("(?i)\\d[.-](alpha|beta|rc|cr|m\\d|ea|preview|snapshot).*\\.jar");

    @TempDir
    Path scratch;

    @Test
    void runsFromAReadOnlyFolderWithSpacesThroughLinksOnEachJdk() throws Exception {
        try (Machine machine = new Machine(scratch)) {
            Path engine = Machine.unzip(machine.home.resolve("Program Files (x86)/it's [here]"));
            List<Path> files = Checkout.files(engine);
            Files.createSymbolicLink(machine.home.resolve("current"), engine);
            Files.createSymbolicLink(machine.bin.resolve("relative"), Path.of("../current/bin/tandem-engine"));
            Files.createSymbolicLink(machine.bin.resolve("te"), machine.bin.resolve("relative"));
            machine.environment.put(
                    "XDG_CACHE_HOME", machine.home.resolve("my cache").toString());
            machine.run("chmod -R a-w ~/current/");
            try {
                for (String jdk : List.of(System.getProperty("java.home"), System.getProperty("tandem.maven.jdk"))) {
                    machine.environment.put("TANDEM_JAVA_HOME", jdk);

                    assertThat(machine.run(AS_A_USER + "te symbol Cache.resize 2>&1"))
                            .startsWith("src/Cache.java:7");
                }
                assertThat(machine.run("cd ~/bin && " + AS_A_USER + "bash relative --version"))
                        .isEqualTo("tandem-engine " + Machine.VERSION + "\n");
                assertThat(Checkout.files(engine)).isEqualTo(files);
            } finally {
                machine.run("chmod -R u+w ~/current/");
            }
        }
    }

    @Test
    void findsJavaItselfAndNeedsNoHomeFolder() throws Exception {
        try (Machine machine = new Machine(scratch)) {
            machine.environment.put("JAVA_HOME", machine.environment.remove("TANDEM_JAVA_HOME"));
            machine.environment.remove("XDG_DATA_HOME");
            machine.environment.remove("HOME");

            assertThat(machine.run("tandem-engine --version 2>&1"))
                    .isEqualTo("tandem-engine " + Machine.VERSION + "\n");
        }
    }

    @Test
    void namesTheLicenceOfEveryJarAndNoOther() throws IOException {
        List<String> named = Pattern.compile("(?m)^  (\\S+) +(Apache|BSD|EPL|MIT|MPL)")
                .matcher(Files.readString(Machine.engine().resolve("THIRD-PARTY.txt")))
                .results()
                .map(row -> Pattern.quote(row.group(1)).replace("*", "\\E.+\\Q") + "-\\d.*\\.jar")
                .toList();
        List<String> jars = Checkout.files(Machine.engine().resolve("lib")).stream()
                .map(jar -> jar.getFileName().toString())
                .filter(jar -> jar.endsWith(".jar") && !jar.startsWith("tandem-"))
                .toList();

        assertThat(jars).isNotEmpty().allMatch(jar -> named.stream().anyMatch(jar::matches), "in THIRD-PARTY.txt");
        assertThat(named).allMatch(name -> jars.stream().anyMatch(jar -> jar.matches(name)), "in lib");
    }

    /** The zip has every library's dependencies, so this holds for them too. */
    @Test
    void holdsNoPreRelease() throws IOException {
        assertThat(Checkout.files(Machine.engine().resolve("lib")))
                .map(jar -> jar.getFileName().toString())
                .anyMatch(jar -> jar.startsWith("reactor-core-"))
                .noneMatch(PRE_RELEASE.asPredicate());
    }

    @Test
    void hasAStartScriptForWindowsWithItsLineEnds() throws IOException {
        assertThat(Machine.engine().resolve("bin/tandem-engine.cmd"))
                .content()
                .contains("dev.tandem.engine.Main %*\r\n")
                .doesNotContainPattern("[^\r]\n");
    }
}
