package dev.tandem.repograph;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SourceAndOutlineTest {
    private static final String PROJECT = """
            //- shop/Till.java
            class Till {
                Till() {}
                int total() {
                    return 1;
                }
                int total(int tip) {
                    String password = "walrus";
                    return tip;
                }
            }
            //- bank/till.py
            class Till:
                def total(self): pass
            def total(): pass
            //- secrets.py
            def hidden(): return "walrus"
            //- page.html
            <p>Hello</p>
            //- README.md
            # Shop
            ## Use
            Text
            # Other
            //- app.yaml
            db:
              url: x
            """;

    @TempDir
    Path root;

    @Test
    void quotesEachOverloadWithLineNumbersAndWithoutSecrets() {
        RepoGraph graph = Repo.plain(root, PROJECT).openPinned();

        assertThat(graph.source("Till.java:total").toText(6000)).isEqualTo("""
                shop/Till.java:3-5 Till.total
                3\t    int total() {
                4\t        return 1;
                5\t    }
                Till.java:6-9 Till.total
                6\t    int total(int tip) {
                7\t        String password = "***";
                8\t        return tip;
                9\t    }""");
        assertThat(graph.source("shop/Till.java:8").items())
                .extracting(Span::startLine)
                .containsExactly(6);
        assertThat(graph.source("Till.java:Till").items())
                .extracting(Span::endLine)
                .containsExactly(10);
        assertThatIllegalArgumentException()
                .isThrownBy(() -> graph.source("hidden"))
                .withMessageContaining("may hold secrets");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> graph.outline("secrets.py"))
                .withMessage("secrets.py was skipped (may hold secrets).");
    }

    @Test
    void refusesAnUnknownOrAmbiguousNameWithCandidatesThatWork() {
        RepoGraph graph = Repo.plain(root, PROJECT).openPinned();
        List<String> candidates = List.of("bank/till.py:Till.total", "bank/till.py:total", "shop/Till.java:Till.total");

        assertThatIllegalArgumentException()
                .isThrownBy(() -> graph.source("total"))
                .withMessage("total is ambiguous. Give one of these:\n" + String.join("\n", candidates));
        assertThat(graph.neighbors("total").gaps().get(1))
                .endsWith("edges are mixed: " + String.join(", ", candidates) + ".");
        assertThat(candidates)
                .map(name -> graph.source(name).items().get(0).startLine())
                .containsExactly(2, 3, 3);
        assertThatIllegalArgumentException()
                .isThrownBy(() -> graph.source("totl"))
                .withMessageStartingWith("No symbol is named totl. Did you mean total?");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> graph.outline("shop/Tlil.java"))
                .withMessageContaining("Did you mean shop/Till.java");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> graph.outline("../x"))
                .withMessageContaining("not a path inside");
    }

    @Test
    void keepsToTheScope() {
        RepoGraph graph = Repo.plain(root, PROJECT).openPinned();

        assertThat(graph.source(SourceQuery.of("total").scope("shop")).items()).hasSize(2);
        assertThat(graph.source(SourceQuery.of("shop/Till.java:3").scope("bank"))
                        .toText(6000))
                .contains("outside the scope")
                .doesNotContain("return");
        assertThat(graph.outline(OutlineQuery.of("shop/Till.java").scope("bank"))
                        .items())
                .isEmpty();
        assertThat(graph.outline(OutlineQuery.of(".").scope("bank")).toText(6000))
                .contains("bank/")
                .doesNotContain("shop");
    }

    @Test
    void seesAnEditAndAnyLineEnds() {
        Repo repo = Repo.plain(root, PROJECT);
        try (RepoGraph graph = repo.open()) {
            repo.write("new.py", "\uFEFF\r\ndef fresh():\r\n    return 2\r\n");

            assertThat(graph.source("fresh").toText(6000))
                    .isEqualTo("new.py:2-3 fresh\n2\tdef fresh():\n3\t    return 2");
        }
    }

    @Test
    void outlinesCodeDocsAndConfig() {
        RepoGraph graph = Repo.plain(root, PROJECT).openPinned();

        assertThat(graph.outline("Till.java").toText(6000)).isEqualTo("""
                shop/Till.java
                  1-10 class Till
                  2   Till()
                  3-5   int total()
                  6-9   int total(int tip)""");
        assertThat(graph.outline("README.md").toText(6000)).isEqualTo("README.md\n  1-3 Shop\n  2-3   Use\n  4 Other");
        assertThat(graph.outline("app.yaml").toText(6000)).isEqualTo("app.yaml\n  1 db\n  2   url");
        assertThat(graph.outline(OutlineQuery.of("till.py").limit(2)).items())
                .extracting(OutlineEntry::depth)
                .containsExactly(0, 0);
        assertThat(graph.outline("page.html").toText(6000)).contains("not sure", "Not parsed");
    }

    @Test
    void mapsModulesEntryPointsAndTheMostUsedTypes() {
        RepoGraph graph = Repo.plain(root, """
                //- core/pom.xml
                <project/>
                //- core/src/main/java/Money.java
                class Money {}
                //- core/src/main/java/Price.java
                class Price { Money amount; }
                //- core/src/test/java/PriceTest.java
                class PriceTest { Price price; public static void main(String[] all) {} }
                //- app/pom.xml
                <project/>
                //- app/src/main/java/App.java
                class App { Money paid; Price due; public static void main(String[] all) {} }
                """).openPinned();

        assertThat(graph.outline(".").toText(6000)).isEqualTo("""
                Modules:
                core/ pom.xml, mostly .java (4 files)
                app/ pom.xml, mostly .java (2 files)
                Entry points:
                app/src/main/java/App.java:1 App.main
                Most used types:
                core/src/main/java/Money.java:1 Money (2 files)
                core/src/main/java/Price.java:1 Price (1 file)""");
    }
}
