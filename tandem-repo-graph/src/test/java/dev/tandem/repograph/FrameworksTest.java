package dev.tandem.repograph;

import static dev.tandem.repograph.Repo.paths;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tandem.repograph.internal.language.Fixture;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What users ask of an application. The fixtures pin each rule. */
class FrameworksTest {
    private static final String DOCK = """
            //- src/main/java/dock/CrateController.java
            package dock;
            @Controller
            @RequestMapping("/crates")
            class CrateController {
                @Value("${depot.max-load}") int limit;
                CrateMapper crates;
                @GetMapping("/{id}")
                String show(int id) {
                    crates.weigh(id);
                    return "crates/details";
                }
                @GetMapping("/new")
                @Transactional
                String form() {
                    return limit > 0 ? System.getenv("DEPOT_FORM") : "";
                }
            }
            //- src/main/java/dock/CrateMapper.java
            package dock;
            interface CrateMapper {
                int weigh(int id);
            }
            //- src/main/resources/mapper/CrateMapper.xml
            <mapper namespace="dock.CrateMapper">
              <select id="weigh">select net_weight from crates</select>
            </mapper>
            //- src/main/resources/schema.sql
            create table crates (
              net_weight int,
              label text
            );
            //- src/main/resources/application.yml
            depot:
              max-load: 9
              name: North
            //- src/main/resources/messages_de.properties
            crate.title=Kiste
            //- src/main/resources/templates/crates/details.html
            <h1 th:text="#{crate.title}"></h1>
            //- src/test/java/dock/PagesTest.java
            package dock;
            class PagesTest {
                @Test void shows() { mvc.perform(get("/crates/7")); }
            }
            //- src/test/java/dock/FormsTest.java
            package dock;
            class FormsTest {
                @Test void opens() { mvc.perform(get("/crates/new")); }
            }
            """;
    private static final String RESOURCES = "src/main/resources/";
    private static final String PAGES_TEST = "src/test/java/dock/PagesTest.java";

    @TempDir
    Path root;

    private RepoGraph open(String project) {
        return Repo.plain(root, project).openPinned();
    }

    @Test
    void listsRoutesAndFindsTheHandlerOfARequest() {
        RepoGraph graph = open(DOCK);

        assertThat(graph.symbol(SymbolQuery.all(SymbolKind.ROUTE)).items())
                .map(Symbol::signature)
                .containsExactly("GET /crates/{id} -> CrateController.show", "GET /crates/new -> CrateController.form");
        assertThat(List.of("GET /crates/7", "get /crates/7/?x=1", "/crates/7", "GET https://dock.test/api/crates/7"))
                .allSatisfy(request -> assertThat(graph.symbol(request).items())
                        .map(Symbol::name)
                        .containsExactly("GET /crates/{id}"));
        assertThat(graph.source("GET /crates/new").toText(1000))
                .contains("String form()")
                .doesNotContain("show");
        assertThat(graph.symbol(SymbolQuery.of("POST /crates/7").kind(SymbolKind.ROUTE))
                        .toText(1000))
                .contains("not sure");
    }

    @Test
    void theSourceOfARouteHasItsHandler() {
        RepoGraph graph = open(
                "//- a.js\nimport { list } from './b.js'\napp.get('/a', list)\n//- b.js\nexport function list() { return 7 }\n");

        assertThat(graph.source("GET /a").items())
                .map(Span::text)
                .containsExactly("app.get('/a', list)", "export function list() { return 7 }");
    }

    @Test
    void aPathLeadsFromARequestToAColumn() {
        assertThat(open(DOCK)
                        .path("GET /crates/7", "crates.net_weight")
                        .items()
                        .get(0)
                        .edges())
                .map(Edge::target)
                .containsExactly("show", "weigh", "weigh", "net_weight");
    }

    @Test
    void theSourceOfAMapperMethodHasItsStatement() {
        assertThat(open(DOCK).source("CrateMapper.weigh").toText(1000))
                .contains("int weigh(int id);", "select net_weight");
    }

    @ParameterizedTest
    @CsvSource({
        "depot.max-load, CrateController.limit",
        "depot.maxLoad, CrateController.limit",
        "DEPOT_FORM, CrateController.form",
        "@Transactional, CrateController.form",
        "Transactional, CrateController.form",
        "@org.springframework.stereotype.Controller, CrateController",
        "net_weight, CrateMapper.weigh"
    })
    void namesWhatUses(String name, String user) {
        Results<Neighbor> users = open(DOCK)
                .neighbors(NeighborQuery.of(name).relation(Relation.REFERENCES).direction(Direction.IN));

        assertThat(users.items()).map(Neighbor::node).containsExactly(user);
        assertThat(users.mentions()).isEmpty();
    }

    @Test
    void aSymbolHidesNoTableOfItsName() {
        RepoGraph graph = open("//- a.py\ntopics = []\ndef load(db): return db.run('select id from topics')\n");

        assertThat(graph.neighbors("topics").items()).map(Neighbor::node).contains("load");
    }

    @Test
    void listsWhatCarriesAnAnnotationInEachLanguage() {
        RepoGraph graph = open("""
                //- A.java
                @Audit class A { void no(int b) {} @x.Audit(1) void a() {} }
                //- b.py
                @audits.Audit
                @other()
                def b(): pass
                def no(): pass
                //- c.ts
                class C { no() {} @Audit() c() {} }
                //- D.cs
                class D { [Audit] void d() {} void no() {} }
                //- e.rs
                #[Audit(x)]
                #[other]
                fn e() {}
                fn no() {}
                //- F.kt
                class F(@field:Audit val f: Int, val no: Int)
                //- G.scala
                class G { @Audit def g() = 1; def no() = 2 }
                //- h.php
                <?php #[Audit] function h() {} function no() {}
                """);

        assertThat(graph.symbol("@Audit").items())
                .map(Symbol::name)
                .containsExactlyInAnyOrder("A", "a", "b", "c", "d", "e", "f", "g", "h");
    }

    @ParameterizedTest
    @CsvSource({
        "templates/crates/details.html, h1, h2",
        "mapper/CrateMapper.xml, select net, select distinct net",
        "schema.sql, net_weight, gross_weight",
        "messages_de.properties, crate.title, crate.heading"
    })
    void aChangeOutsideCodeChoosesTheTestsThatReachIt(String file, String from, String to) throws IOException {
        RepoGraph graph =
                Repo.committed(root, DOCK).replace(RESOURCES + file, from, to).openPinned();

        assertThat(paths(graph.testTargets(ImpactQuery.since("HEAD")))).containsExactly(PAGES_TEST);
    }

    @Test
    void aChangedKeyAffectsOnlyItsOwnReaders() throws IOException {
        Repo repo = Repo.committed(root, DOCK).replace(RESOURCES + "application.yml", "North", "South");
        assertThat(paths(repo.openPinned().testTargets(ImpactQuery.since("HEAD"))))
                .isEmpty();

        repo.replace(RESOURCES + "application.yml", "9", "10");
        assertThat(paths(repo.openPinned().testTargets(ImpactQuery.since("HEAD"))))
                .containsExactly("src/test/java/dock/FormsTest.java");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            a.sql | create table berths (id int      | the bracket that opens on line 1 is not closed
            a.sql | insert into berths values ('a);  | opens on line 1 is not closed
            a.xml | <mapper namespace="berths"><a>   | not well-formed at line 1
            """)
    void whatDoesNotParseIsReportedAndStaysSearchable(String path, String text, String cause) {
        RepoGraph graph = new Repo(root).write(path, text).openPinned();

        assertThat(graph.summary().skipped()).singleElement().asString().contains(path, cause);
        assertThat(graph.search("berths").items()).map(Hit::path).containsExactly(path);
    }

    @Test
    void aMapperLoadsNoEntity(@TempDir Path outside) throws IOException {
        Path file = Files.writeString(outside.resolve("outside.txt"), "from elsewhere");
        RepoGraph graph = open("""
                //- a.sql
                create table elsewhere (id int);
                //- a.xml
                <!DOCTYPE mapper [<!ENTITY outside SYSTEM "%s">]>
                <mapper namespace="A"><select id="all">select id &outside;</select></mapper>
                """.formatted(file.toUri()));

        assertThat(graph.summary().skipped()).map(SkippedFile::path).containsExactly("a.xml");
        assertThat(graph.neighbors(NeighborQuery.of("elsewhere").relation(Relation.REFERENCES))
                        .items())
                .isEmpty();
    }

    @Test
    void sqlAndMappersMayEndAnywhere() {
        String sql =
                "CREATE TABLE [dbo].[a] (b int REFERENCES c (d), KEY e (b)) ALTER TABLE a RENAME TO f, CHANGE b g int, ADD; select x.y from $$z$$";
        String xml =
                "<mapper namespace='a.B'><sql id='c'>d, e.f from g e</sql><select id='h'><include refid='c'/></select></mapper>";
        Repo repo = new Repo(root);
        IntStream.rangeClosed(0, sql.length()).forEach(end -> repo.write(end + ".sql", sql.substring(0, end)));
        IntStream.rangeClosed(0, xml.length()).forEach(end -> repo.write(end + ".xml", xml.substring(0, end)));

        assertThat(repo.openPinned().outline(sql.length() + ".sql").items())
                .map(OutlineEntry::label)
                .containsExactly("table a", "b int", "table f", "g int");
    }

    @Test
    void filesReadTheSameAsPeopleSaveThem() {
        Repo repo = new Repo(root);
        Fixture.files(DOCK)
                .forEach((path, text) -> repo.write(
                        path.replace(".sql", ".SQL"),
                        "\uFEFF"
                                + (path.endsWith(".sql") ? text.toUpperCase(Locale.ROOT) : text)
                                        .replace("\n", "\r\n")));

        assertThat(repo.openPinned()
                        .path("GET /crates/7", "crates.net_weight")
                        .items()
                        .get(0)
                        .edges())
                .map(Edge::line)
                .containsExactly(7, 9, 3, 2);
    }

    @Test
    void noSecretBecomesAName() {
        String token = "ghp_" + "a1B2c3D4e5".repeat(4).substring(0, 36);
        RepoGraph graph = open("//- a.js\napp.get('/hooks/%s', run)\n".formatted(token));

        assertThat(graph.symbol(SymbolQuery.all(SymbolKind.ROUTE)).items())
                .map(Symbol::name)
                .containsExactly("GET /hooks/***");
    }

    @Test
    void routersThatMountEachOtherEnd() {
        String mounts = IntStream.range(0, 30)
                .mapToObj(i -> "a.use('/a%s', b)\nb.use('/b%s', a)\n".formatted(i, i))
                .collect(Collectors.joining());
        RepoGraph graph = open("//- a.js\nconst a = Router(), b = Router()\na.get('/x', run)\n" + mounts);

        assertThat(graph.symbol(SymbolQuery.all(SymbolKind.ROUTE)).items())
                .hasSize(16)
                .allMatch(route -> route.name().endsWith("/x"));
    }

    @Test
    void aHostAddsTheRulesThatTheManualShows(@TempDir Path classes) throws IOException {
        String page = Files.readString(Path.of("../docs/reference/frameworks.md"));
        String rules = page.substring(page.indexOf("```text") + 8, page.lastIndexOf("```"));
        Repo repo = Repo.plain(root, """
                //- A.java
                import io.micronaut.http.annotation.*;
                @Controller("/a") class A { @Get(uri = "/b") void b() { settings.lookUp("gate"); } }
                //- conf/depot.yml
                gate: 1
                """);
        repo.openPinned().index();

        RepoGraph graph = withRules("\uFEFF" + rules.replace("\n", " \r\n").replace("route", "Route"), classes);

        assertThat(graph.path("GET /a/b", "gate").items()).hasSize(1);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            languages jvaa           | there is no language jvaa
            @Get rout                | rout is none of [route,
            Get route                | Get is none of @Name
            @Get route nmae=0        | nmae=0 is no option
            @Get route receiver=(    | Unclosed group
            @Get setting match=a     | match= needs a group
            text view match=(a)      | text never matches in java
            files table a            | table is none of [setting, message, view]
            """)
    void aWrongRuleIsRefusedWithItsLine(String line, String cause, @TempDir Path classes) {
        assertThatThrownBy(() -> withRules("languages java\n" + line, classes))
                .isInstanceOf(IllegalStateException.class)
                .hasMessageContainingAll("frameworks.rules, line 2", cause);
    }

    private RepoGraph withRules(String rules, Path classes) throws IOException {
        new Repo(classes).write("META-INF/tandem/frameworks.rules", rules);
        try (URLClassLoader loader =
                new URLClassLoader(new URL[] {classes.toUri().toURL()})) {
            return RepoGraph.open(root, RepoOptions.defaults().pinned().classLoader(loader));
        }
    }
}
