package dev.tandem.repograph;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class MentionsTest {
    private static final String PROJECT = """
            //- src/main/java/shop/CrateMapper.java
            package shop;
            public interface CrateMapper { int countCrates(); int getWeight(); int unusedOne(); int byReflection();
                @Scheduled
                int nightly();
            }
            //- src/main/java/shop/Dock.java
            package shop;
            class Dock {
                // unusedOne is not called here
                Object load() { return call("byReflection", "${depot.max-load}"); }
            }
            //- src/main/resources/mapper/CrateMapper.xml
            <queries for="shop.CrateMapper">
              <select id="countCrates" password="walrus"/>
            </queries>
            //- src/main/resources/crate.html
            <p>The weight of it</p>
            <p th:text="${crateMapper.weight}"></p>
            //- src/main/resources/app.properties
            depot.max-load=9
            //- src/test/java/shop/PageTest.java
            class PageTest { void shows() { view("crate"); } }
            //- .env
            countCrates=walrus
            //- README.md
            unusedOne
            //- LICENSE.txt
            Dock means a place.
            """;

    @TempDir
    Path root;

    private static Results<Neighbor> callers(RepoGraph graph, String name) {
        return graph.neighbors(NeighborQuery.of(name).relation(Relation.CALLS).direction(Direction.IN));
    }

    private static List<String> places(List<MatchedLine> lines) {
        return lines.stream()
                .map(line -> Path.of(line.path()).getFileName() + ":" + line.line())
                .toList();
    }

    @Test
    void listsTheLinesOfFilesThatAreNotParsed() {
        RepoGraph graph = Repo.plain(root, PROJECT).openPinned();

        assertThat(callers(graph, "countCrates").toText(6000)).isEqualTo("""
                None found, but the graph is not sure.
                Mentions:
                src/main/resources/mapper/CrateMapper.xml:2 <select id="countCrates" password="***"/>
                1 file mentions the name where the graph follows no code, and may hide a result.""");
        assertThat(places(graph.symbol("countCrates").mentions())).containsExactly("CrateMapper.xml:2");
        assertThat(places(callers(graph, "getWeight").mentions())).containsExactly("crate.html:2");
        assertThat(places(graph.neighbors("depot.max-load").mentions())).containsExactly("Dock.java:4");
        assertThat(graph.symbol(SymbolQuery.of("countCrates").scope("src/main/java"))
                        .mentions())
                .isEmpty();
    }

    @Test
    void isSureOfAnEmptyAnswerOnlyIfNothingCouldHideAUse() {
        RepoGraph graph = Repo.plain(root, PROJECT).openPinned();

        assertThat(callers(graph, "unusedOne").toText(6000))
                .isEqualTo("None, and no skipped or unparsed file could hide one.");
        assertThat(places(callers(graph, "byReflection").mentions())).containsExactly("Dock.java:4");
        assertThat(callers(graph, "nightly").gaps())
                .containsExactly("It is marked @Scheduled, so a framework or library may use it.");
        assertThat(graph.impact(List.of("src/main/java/shop/Dock.java"))
                        .configOrDocs()
                        .items())
                .isEmpty();
    }

    @Test
    void saysThatItCannotTellWhatDependsOnATemplate() {
        RepoGraph graph = Repo.plain(root, PROJECT).openPinned();
        Impact mapper = graph.impact(List.of("src/main/resources/mapper/CrateMapper.xml"));

        assertThat(mapper.gaps().get(0))
                .startsWith("Not parsed as code, so the graph cannot tell all that depends on it");
        assertThat(mapper.toText(6000)).contains("shop/CrateMapper.java:2");
        assertThat(Repo.paths(graph.testTargets(List.of("src/main/resources/crate.html"))))
                .contains("src/test/java/shop/PageTest.java");
    }

    @Test
    void looksInAFileTooLargeToIndexAndQuotesNoneOfIt() {
        Repo.plain(root, "//- a.py\ndef count_all(): pass")
                .write("big.py", "x = 1\n".repeat(30) + "count_all(password='walrus')\n");
        RepoGraph graph = RepoGraph.open(root, RepoOptions.defaults().pinned().maxFileBytes(100));

        assertThat(callers(graph, "count_all").mentions())
                .extracting(MatchedLine::path, MatchedLine::line, MatchedLine::text)
                .containsExactly(tuple("big.py", 31, ""));
        assertThat(places(graph.search("count_all").mentions())).containsExactly("big.py:31");
    }

    @Test
    void listsTenAndCountsTheRest() {
        Repo repo = Repo.plain(root, "//- a.py\ndef count_all(): pass");
        IntStream.range(0, 12).forEach(i -> repo.write(i + ".tmpl", "{{ count_all }}"));
        Results<Symbol> found = repo.openPinned().symbol("count_all");

        assertThat(found.mentions()).hasSize(10);
        assertThat(found.gaps().get(0)).endsWith("So may 2 more; search for the name.");
    }

    @Test
    void takesAnOrdinaryWordForANameOnlyWhereItIsUsedAsOne() {
        RepoGraph graph = Repo.plain(root, """
                //- api/user.py
                def filter(): pass
                //- a.html
                <p>Type to filter the user list</p>
                <p>{{ filter }}</p>
                //- de.po
                msgid "filter"
                //- run.sh
                su user
                python api/user.py
                """)
                .write("packed.js", "filter();".repeat(400))
                .openPinned();

        assertThat(places(callers(graph, "filter").mentions())).containsExactly("a.html:2");
        assertThat(places(graph.impact(List.of("api/user.py")).mentions())).containsExactly("run.sh:2");
    }

    private static final String CRATES = """
            //- src/main/java/shop/Crate.java
            package shop;
            public class Crate {
                public int getWeight() { return 1; }
                public int height() { return 2; }
                public int width() { return 3; }
            }
            //- src/main/resources/messages.properties
            weight=Mass
            height=Tall
            width=Wide
            //- src/main/resources/templates/crate.html
            <th th:text="#{weight}"/>
            <td th:text="${crate.weight}"/>
            <td th:title="#{height}" th:text="${crate.height}"/>
            <th th:text="#{width}"/>
            """;

    @Test
    void aMessageOfTheSameNameHidesNoUseInATemplate() {
        RepoGraph graph = Repo.plain(root, CRATES).openPinned();

        assertThat(places(callers(graph, "Crate.getWeight").mentions())).containsExactly("crate.html:2");
        assertThat(places(callers(graph, "Crate.height").mentions())).containsExactly("crate.html:3");
        assertThat(callers(graph, "Crate.width").mentions()).isEmpty();
    }

    @Test
    void findsTheTemplateThatStillUsesARemovedMember() throws IOException {
        Repo repo = Repo.committed(root, CRATES);
        Path crate = root.resolve("src/main/java/shop/Crate.java");
        Files.writeString(crate, Files.readString(crate).replace("getWeight", "getMass"));

        assertThat(places(repo.openPinned().impact(ImpactQuery.since("HEAD")).mentions()))
                .containsExactly("crate.html:2");
    }

    @Test
    void isNotSureOfADeletedTemplate() {
        RepoGraph graph = Repo.committed(root, "//- a.py\nx = 1\n//- page.html\n<p/>")
                .git("rm", "-q", "page.html")
                .openPinned();

        assertThat(graph.testTargets(ImpactQuery.since("HEAD")).gaps())
                .singleElement()
                .asString()
                .startsWith("Not parsed as code");
    }
}
