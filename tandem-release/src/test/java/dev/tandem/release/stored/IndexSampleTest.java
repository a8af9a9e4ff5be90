package dev.tandem.release.stored;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tandem.release.Checkout;
import dev.tandem.release.JsonShape;
import dev.tandem.release.Shop;
import dev.tandem.repograph.RepoGraph;
import dev.tandem.repograph.RepoOptions;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * An index and a shared cache from an earlier build. They are caches, so they may be read or passed over, but must never
 * change an answer. If they do, a format or a language's facts changed and its version did not.
 *
 * <p>{@code mvn test -pl tandem-release -am -Dtest=IndexSampleTest -Drenew} makes them again.
 */
class IndexSampleTest {
    private static final Path SAMPLE = Checkout.RESOURCES.resolve("stored/repo-graph");

    /** An index names its root, so the sample is made where that says nothing of anyone's machine. */
    private static final Path NEUTRAL = Path.of("/tmp/tandem-sample");

    @TempDir
    Path folder;

    @BeforeAll
    static void renewIfAsked() throws Exception {
        if (System.getProperty("renew") != null) {
            Checkout.delete(SAMPLE);
            Path shop = Shop.create(Files.createDirectory(NEUTRAL).resolve("shop"));
            try (RepoGraph graph = RepoGraph.open(shop, RepoOptions.defaults().cacheFolder(SAMPLE.resolve("cache")))) {
                graph.index();
                Files.delete(shop.resolve(".tandem/.gitignore"));
                Checkout.copy(shop.resolve(".tandem"), SAMPLE.resolve("index"));
            } finally {
                Checkout.delete(NEUTRAL);
            }
        }
    }

    private static List<String> answers(Path shop, RepoOptions options) {
        try (RepoGraph graph = RepoGraph.open(shop, options)) {
            List<String> answers = new ArrayList<>();
            for (String task : List.of("Cache keeps expired entries after resize", "Wait longer before a retry")) {
                answers.add(graph.contextBundle(task).toMarkdown());
            }
            for (String path : graph.paths()) {
                graph.neighbors(path).items().stream()
                        .map(neighbor -> neighbor.edge())
                        .forEach(edge -> answers.add(
                                edge.source() + ":" + edge.line() + " " + edge.relation() + " " + edge.target()));
            }
            return answers;
        }
    }

    @Test
    void theSharedCacheChangesNoAnswer() throws Exception {
        Path shop = Shop.create(folder.resolve("shop"));
        List<String> fresh = answers(shop, RepoOptions.defaults());
        Path cache = Checkout.copy(SAMPLE.resolve("cache"), folder.resolve("cache"));

        assertThat(cache).isNotEmptyDirectory();
        assertThat(fresh).anyMatch(answer -> answer.startsWith("src/Cache.java:8 CALLS"));
        assertThat(answers(shop, RepoOptions.defaults().cacheFolder(cache))).isEqualTo(fresh);
    }

    @Test
    void theIndexChangesNoAnswerAndIsReplaced() throws Exception {
        Path shop = Shop.create(folder.resolve("shop"));
        List<String> fresh = answers(shop, RepoOptions.defaults());
        Checkout.copy(SAMPLE.resolve("index"), shop.resolve(".tandem"));

        assertThat(answers(shop, RepoOptions.defaults())).isEqualTo(fresh);

        index(shop);
        assertThat(answers(shop, RepoOptions.defaults())).isEqualTo(fresh);
        assertThat(shop.resolve(".tandem/repo-index.json")).content().doesNotContain(NEUTRAL.toString());
    }

    /** Other programs may read this one. */
    @Test
    void theExportedGraphKeepsItsFields() throws Exception {
        Path shop = Shop.create(folder.resolve("shop"));

        index(shop);

        assertThat(JsonShape.of(Files.readString(shop.resolve(".tandem/repo-graph.json"))))
                .containsAll(JsonShape.of(Files.readString(SAMPLE.resolve("index/repo-graph.json"))));
    }

    private static void index(Path shop) {
        try (RepoGraph graph = RepoGraph.open(shop)) {
            graph.index();
        }
    }
}
