package dev.tandem.repograph.internal.language;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** Runs every file under {@code src/test/resources/fixtures}. With {@code -Drenew}, it first rewrites their marks. */
class FixturesTest {
    private static final Path FOLDER = Path.of("src/test/resources/fixtures");

    static List<Path> fixtures() throws IOException {
        try (Stream<Path> files = Files.walk(FOLDER)) {
            return files.filter(Files::isRegularFile)
                    .map(FOLDER::relativize)
                    .sorted()
                    .toList();
        }
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("fixtures")
    void theGraphHasExactlyWhatIsMarked(Path fixture) throws IOException {
        Path file = FOLDER.resolve(fixture);
        if (System.getProperty("renew") != null) {
            Files.writeString(file, new MarkedProject(Files.readString(file)).withActualMarks());
        }
        check(Files.readString(file));
    }

    private static void check(String fixture) {
        MarkedProject project = new MarkedProject(fixture);
        assertThat(project.withActualMarks().lines())
                .containsExactlyElementsOf(fixture.lines().toList());
        assertThat(project.marks()).as("the fixture's marks").isNotEmpty();
    }

    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiter = '|', textBlock = """
            a call that is not marked      | ' //~ calls on'   | ''
            a reference that is not marked | ' //~ refs Level' | ''
            a symbol that is not marked    | ' //~ FUNCTION on' | ''
            an edge that is not there      | calls on          | calls on, on
            another target                 | calls on          | calls use
            another confidence             | calls on          | calls on?
            another source                 | calls on          | calls on from Level
            another extent                 | use +3            | use +2
            a problem that is not listed   | module a          | modul a
            """)
    void aFixtureFailsOn(String fault, String right, String wrong) {
        String fixture = """
                //- go.mod
                module a
                //- a.go
                package a
                const Level = 1 //~ CONSTANT Level
                func on() {} //~ FUNCTION on
                func use() int { //~ FUNCTION use +3
                    on() //~ calls on
                    return Level //~ refs Level
                }
                """;
        check(fixture);
        assertThatThrownBy(() -> check(fixture.replace(right, wrong))).as(fault).isInstanceOf(AssertionError.class);
    }
}
