package dev.tandem.repograph.internal.language;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The build files that cannot be written as fixtures, because they are huge or name a real file. */
class BuildFilesTest {
    @Test
    void aPomIsReadWithoutTheFilesThatItNames(@TempDir Path folder) throws IOException {
        Path named = Files.writeString(folder.resolve("id.txt"), "two");
        Fixture fixture = Fixture.of("""
                //- one/pom.xml
                <project><artifactId>one</artifactId></project>
                //- one/co/Maths.java
                package co; public class Maths {}
                //- two/pom.xml
                <project><artifactId>two</artifactId></project>
                //- two/co/Maths.java
                package co; public class Maths {}
                //- app/pom.xml
                <!DOCTYPE project [<!ENTITY id SYSTEM "%s">]>
                <project><dependencies><dependency><artifactId>&id;</artifactId></dependency></dependencies></project>
                //- app/Main.java
                import co.Maths; class Main {}
                """.formatted(named.toUri()));

        fixture.checkImports(
                "app/Main.java",
                "co.Maths -> one/co/Maths.java (ambiguous)\nco.Maths -> two/co/Maths.java (ambiguous)");
    }

    @Test
    void aDeeplyNestedManifestIsReportedAndResolutionGoesOn() {
        Fixture fixture = Fixture.of("//- package.json\n" + "[".repeat(100_000) + "\n//- a.ts\nimport './b'\n//- b.ts");

        fixture.checkImports("a.ts", "./b -> b.ts");
        assertThat(fixture.linker().problems()).containsExactly("package.json: is not valid JSON at line 1");
    }
}
