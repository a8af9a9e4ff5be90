package dev.tandem.repograph;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LookupTest {
    private static RepoGraph shop;

    @BeforeAll
    static void open(@TempDir Path root) {
        shop = Repo.plain(root, Repo.SHOP).open();
    }

    @Test
    void findsASymbolHoweverItIsWritten() {
        for (String written :
                List.of("resize", "RESIZE", "Cache.resize", "co.Cache#resize(int)", "Cache::resize", "esiz")) {
            assertThat(shop.symbol(written).items().get(0).qualifiedName())
                    .as(written)
                    .isEqualTo("Cache.resize");
        }
        assertThat(shop.symbol("Shop.resize").items()).isEmpty();
        assertThat(shop.symbol(SymbolQuery.of("cache").kind(SymbolKind.CLASS)).items())
                .extracting(Symbol::name)
                .containsExactly("Cache", "CacheTest");
    }

    @Test
    void searchesEverySortOfFact() {
        assertThat(List.of("Clock", "cache.capacity", "Caching", "java.util.HashMap", "web/Shop.java", "nanoTime"))
                .extracting(text -> shop.search(text).items().get(0))
                .extracting(Hit::kind, Hit::line)
                .containsExactly(
                        tuple(Hit.Kind.SYMBOL, 3),
                        tuple(Hit.Kind.CONFIG_KEY, 2),
                        tuple(Hit.Kind.HEADING, 1),
                        tuple(Hit.Kind.IMPORT, 3),
                        tuple(Hit.Kind.FILE, 1),
                        tuple(Hit.Kind.FILE, 5));
    }

    @Test
    void putsTextThatHasAWholeNameBeforeLabelsThatOnlyShareItsWords(@TempDir Path root) {
        RepoGraph graph = Repo.plain(
                        root, "//- a.py\ndef limit_of_retry(): pass\n//- b.py\n\nprint(config['RETRY_LIMIT'])")
                .open();

        assertThat(graph.search("RETRY_LIMIT").items())
                .extracting(Hit::path, Hit::line, Hit::reason)
                .containsExactly(tuple("b.py", 2, "the text has it"), tuple("a.py", 1, "the name has all its words"));
    }

    @Test
    void countsWhatALimitOrAScopeLeavesOut() {
        int all = shop.search("cache").items().size();

        assertThat(shop.search(SearchQuery.of("cache").limit(2)).omitted()).isEqualTo(all - 2);
        assertThat(shop.search(SearchQuery.of("cache").scope("docs")).outsideScope())
                .isEqualTo(all - 1);
    }

    @Test
    void followsEdgesByRelationDirectionAndDepth() {
        NeighborQuery calls =
                NeighborQuery.of("Clock.now").relation(Relation.CALLS).direction(Direction.IN);

        assertThat(nodes(calls)).containsExactly("Cache.resize");
        assertThat(nodes(calls.depth(2)))
                .containsExactly("Cache.resize", "Shop.shrink", "CacheTest.dropsExpiredEntriesAfterResize");
        assertThat(nodes(calls.direction(Direction.OUT))).isEmpty();
        assertThat(nodes(NeighborQuery.of("Cache.resize").relation(Relation.TESTS)))
                .containsExactly("CacheTest.dropsExpiredEntriesAfterResize");
        assertThat(nodes(NeighborQuery.of("src/main/java/co/Cache.java").relation(Relation.IMPORTS)))
                .containsExactly("src/main/java/co/web/Shop.java", "java.util.HashMap", "java.util.Map");
        assertThat(nodes(NeighborQuery.of("cache.capacity"))).containsExactly("config/app.yaml");
    }

    @Test
    void findsACallerThatNeverWritesTheName(@TempDir Path root) {
        RepoGraph graph = Repo.plain(root, """
                //- ui/badge.ts
                export default function draw() {}
                //- ui/index.ts
                export { default as medal } from './badge';
                //- ui/page.ts
                import { medal } from '.';
                export function page() { medal(); }
                """).open();

        assertThat(graph.neighbors(NeighborQuery.of("draw").relation(Relation.CALLS))
                        .items())
                .extracting(Neighbor::reason)
                .containsExactly("page calls draw");
    }

    private static List<String> nodes(NeighborQuery query) {
        return shop.neighbors(query).items().stream().map(Neighbor::node).toList();
    }
}
