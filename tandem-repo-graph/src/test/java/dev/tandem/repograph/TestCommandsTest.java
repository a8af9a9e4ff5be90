package dev.tandem.repograph;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

class TestCommandsTest {
    @TempDir
    Path root;

    /** The commands for a change to every file. */
    private List<String> commands(String project) {
        return Repo.plain(root, project).openPinned().impact(List.of(".")).testCommands().stream()
                .map(TestCommand::commandLine)
                .toList();
    }

    @Test
    void namesMavensModuleAndLeavesOutWhatCannotRun() {
        assertThat(commands("""
                //- mvnw
                exit
                //- pom.xml
                <project><modules><module>core</module></modules><artifactId>maven-failsafe-plugin</artifactId></project>
                //- core/pom.xml
                <project/>
                //- core/src/test/java/co/TillTest.java
                package co; class TillTest {}
                //- core/src/test/java/co/BaseTest.java
                package co; abstract class BaseTest {}
                //- core/src/test/java/co/TillIT.java
                package co; class TillIT {}
                //- demo/pom.xml
                <project/>
                //- demo/src/test/java/demo/TillTest.java
                package demo; class TillTest {}
                """))
                .containsExactlyInAnyOrder(
                        "./mvnw test -pl core -am -Dtest=co.TillTest -Dsurefire.failIfNoSpecifiedTests=false",
                        "./mvnw verify -pl core -am -Dit.test=TillIT -Dtest=none -Dsurefire.failIfNoSpecifiedTests=false -Dfailsafe.failIfNoSpecifiedTests=false",
                        "(cd ./demo && mvn test -Dtest=demo.TillTest)");
    }

    @Test
    void namesGradlesProjectAndTask() {
        assertThat(commands("""
                //- settings.gradle.kts
                include(":lib:io", ":app")
                //- README.md
                Run `gradle testFreeDebug`.
                //- lib/io/src/test/kotlin/FileTest.kt
                class FileTest
                //- app/build.gradle.kts
                android {
                }
                //- app/src/test/kotlin/ScreenTest.kt
                class ScreenTest
                //- app/src/androidTest/kotlin/TapTest.kt
                package app
                class TapTest
                """))
                .containsExactlyInAnyOrder(
                        "gradle :lib:io:test --tests FileTest",
                        "gradle :app:testFreeDebugUnitTest --tests ScreenTest",
                        "gradle :app:connectedFreeDebugAndroidTest -Pandroid.testInstrumentationRunnerArguments.class=app.TapTest");
    }

    @Test
    void choosesAmongTheRunnersOfPythonAndJavaScript() {
        assertThat(commands("""
                //- tests/test_a.py
                def test_a(): pass
                //- site/manage.py
                pass
                //- site/blog/tests.py
                def test_b(): pass
                //- web/package.json
                {"scripts": {"test": "jest --ci"}}
                //- web/[id].test.js
                test('a', () => {})
                //- ui/package.json
                {"scripts": {"test": "npm run a && npm run b"}, "devDependencies": {"vitest": "1"}}
                //- ui/a.spec.ts
                test('a', () => {})
                """))
                .containsExactlyInAnyOrder(
                        "python -m pytest tests/test_a.py",
                        "(cd ./site && python manage.py test blog.tests)",
                        "(cd ./web && npm test -- --runTestsByPath './[id].test.js')",
                        "(cd ./ui && npx vitest run a.spec.ts)");
    }

    @Test
    void namesGosFunctionsAndCargosTargets() {
        assertThat(commands("""
                //- go.mod
                module shop
                //- db/db_test.go
                package db
                func TestMain(m *testing.M) {}
                func TestOpen(t *testing.T) {}
                func Testify() {}
                //- Cargo.toml
                [package]
                //- tests/api.rs
                #[test] fn works() {}
                //- src/net/pool.rs
                mod tests {
                    #[test] fn drains() {}
                }
                """))
                .containsExactlyInAnyOrder(
                        "go test ./db -run '^(TestOpen)$'", "cargo test --test api", "cargo test -- net::pool::");
    }

    @Test
    void runsAGoSuiteByItsFunctionInAnotherFile() {
        RepoGraph graph = Repo.plain(root, """
                //- go.mod
                module shop
                //- all_test.go
                package shop
                func TestAll(t *testing.T) { suite.Run(t, new(DbSuite)) }
                //- user_test.go
                package shop
                func (s *DbSuite) TestUser() {}
                """).openPinned();

        assertThat(graph.testTargets(ImpactQuery.of("user_test.go").limit(1)).toText(6000))
                .contains("Run them with:\ngo test . -run '^(TestAll)$'");
    }

    @Test
    @DisabledOnOs(value = OS.WINDOWS, disabledReason = "It runs shell scripts")
    void aShellTakesEveryNameAsText() {
        String name = "-a b'$(touch made)`touch made`;_test.py";
        Repo repo = new Repo(root).write("it's/pytest.ini", "[pytest]").write("it's/" + name, "def test_a(): pass");
        TestCommand command =
                repo.openPinned().impact(List.of(".")).testCommands().get(0);

        String echoed = repo.run(
                new ProcessBuilder("sh", "-c", "python() { printf '%s\\n' \"$@\"; }; " + command.commandLine()));

        assertThat(echoed.lines()).containsExactly("-m", "pytest", "./" + name);
        assertThat(command.arguments()).endsWith("./" + name);
    }
}
