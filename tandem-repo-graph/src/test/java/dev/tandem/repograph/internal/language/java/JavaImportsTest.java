package dev.tandem.repograph.internal.language.java;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tandem.repograph.internal.language.Fixture;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class JavaImportsTest {
    private static final String TWO_COPIES = """
            //- one/src/main/java/co/Maths.java
            package co; public class Maths {}
            //- two-lib/src/main/java/co/Maths.java
            package co; public class Maths {}
            //- app/src/main/java/app/Main.java
            package app; import co.Maths; class Main {}
            """;
    private static final String MAIN = "app/src/main/java/app/Main.java";

    @Test
    void everyKindOfImportLeadsToItsFile() {
        Fixture.of("""
                //- app/Main.java
                package app;
                import co.Lamp;
                import co.Room.Door;
                import static co.Maths.add;
                import static co.Units.*;
                import co.parts.*;
                import co.Missing;
                import java.util.List;
                class Main { Bolt bolt; Lamp lamp; Washer washer; }
                //- app/Washer.java
                package app; class Washer {}
                //- co/Lamp.java
                package co; public class Lamp {}
                //- co/Room.java
                package co; public class Room { public class Door {} }
                //- odd/folder/Maths.java
                package co; public class Maths {}
                //- co/Several.java
                package co; public class Units {}
                //- co/parts/Bolt.java
                package co.parts; public class Bolt {}
                //- co/parts/Lamp.java
                package co.parts; public class Lamp {}
                //- co/parts/Washer.java
                package co.parts; public class Washer {}
                //- co/parts/Unused.java
                package co.parts; public class Unused {}
                """).checkImports("app/Main.java", """
                co.Lamp -> co/Lamp.java
                co.Room.Door -> co/Room.java
                co.Maths.add -> odd/folder/Maths.java
                co.Units.* -> co/Several.java
                co.parts.* -> co/parts/Bolt.java
                """);
    }

    @Test
    void aChoiceAmongCopiesThatNothingDecidesIsAmbiguous() {
        Fixture.of(TWO_COPIES).checkImports(MAIN, "co.Maths -> one/src/main/java/co/Maths.java (ambiguous)");
    }

    @Test
    void mavenDependenciesDecideAmongCopiesEvenInACycle() {
        Fixture fixture = Fixture.of(TWO_COPIES + """
                //- one/pom.xml
                <project><artifactId>one</artifactId></project>
                //- two-lib/pom.xml
                <project><artifactId>two</artifactId><name>J&oslash;rn's</name></project>
                //- mid/pom.xml
                <project><artifactId>mid</artifactId><dependencies>
                  <dependency><artifactId>app</artifactId></dependency>
                  <dependency><artifactId>two</artifactId></dependency>
                </dependencies></project>
                //- app/pom.xml
                <project xmlns="http://maven.apache.org/POM/4.0.0"><artifactId>app</artifactId>
                  <dependencyManagement><dependencies>
                    <dependency><artifactId>one</artifactId></dependency>
                  </dependencies></dependencyManagement>
                  <dependencies><dependency><artifactId>mid</artifactId></dependency></dependencies>
                </project>
                """);

        fixture.checkImports(MAIN, "co.Maths -> two-lib/src/main/java/co/Maths.java");
        assertThat(fixture.linker().problems()).isEmpty();
    }

    @Test
    void gradleDependenciesDecideAmongCopies() {
        for (String dependency :
                new String[] {"project(':two-lib')", "project(path: \":two-lib\")", "projects.twoLib"}) {
            Fixture.of(TWO_COPIES + """
                    //- one/build.gradle
                    //- two-lib/build.gradle.kts
                    //- app/build.gradle
                    // implementation project(':one')
                    dependencies { implementation(%s) }
                    """.formatted(dependency))
                    .checkImports(MAIN, "co.Maths -> two-lib/src/main/java/co/Maths.java");
        }
    }

    @Test
    void aBrokenPomIsReportedAndResolutionGoesOn() {
        Fixture fixture = Fixture.of(TWO_COPIES + """
                //- one/pom.xml
                <html/>
                //- app/pom.xml
                <project>
                  <dependencies></project>
                """);

        assertThat(fixture.linker().problems())
                .containsExactly(
                        "app/pom.xml: not well-formed XML at line 2", "one/pom.xml: the root element is not <project>");
        fixture.checkImports(MAIN, "co.Maths -> one/src/main/java/co/Maths.java (ambiguous)");
    }

    @Test
    void aPomIsReadWithoutTheFilesThatItNames(@TempDir Path folder) throws IOException {
        Path named = Files.writeString(folder.resolve("id.txt"), "two");
        Fixture.of(TWO_COPIES + """
                //- one/pom.xml
                <project><artifactId>one</artifactId></project>
                //- two-lib/pom.xml
                <project><artifactId>two</artifactId></project>
                //- app/pom.xml
                <!DOCTYPE project [<!ENTITY id SYSTEM "%s">]>
                <project><dependencies><dependency><artifactId>&id;</artifactId></dependency></dependencies></project>
                """.formatted(named.toUri()))
                .checkImports(MAIN, "co.Maths -> one/src/main/java/co/Maths.java (ambiguous)");
    }
}
