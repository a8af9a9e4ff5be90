package dev.tandem.repograph.internal.language;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tandem.repograph.Neighbor;
import dev.tandem.repograph.NeighborQuery;
import dev.tandem.repograph.Relation;
import dev.tandem.repograph.Repo;
import dev.tandem.repograph.RepoGraph;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What depends on a real index, whose postings and files a {@link Fixture} only stands in for. */
class ThroughTheIndexTest {
    @TempDir
    Path root;

    @Test
    void aWorkspacePackageIsFoundAmongTheManifestsThatMentionIt() {
        try (RepoGraph graph = Repo.plain(root, """
                //- package.json
                { "workspaces": ["packages/*"], "devDependencies": { "@co/big-moneyKit2": "*" } }
                //- packages/a/package.json
                { "name": "@co/big-moneyKit2", "main": "round.js" }
                //- packages/a/round.js
                export function round() {}
                //- packages/b/package.json
                { "name": "z", "main": "floor.js" }
                //- packages/b/floor.js
                export function floor() {}
                //- cart.js
                import { round } from '@co/big-moneyKit2'
                import { floor } from 'z'
                export function total() { round(); floor() }
                """).open()) {
            assertThat(graph.neighbors(NeighborQuery.of("total").relation(Relation.CALLS))
                            .items())
                    .extracting(Neighbor::reason)
                    .containsExactlyInAnyOrder("total calls round", "total calls floor");
        }
    }

    @Test
    void aScriptsSecretsAreNotSearchableAndTheirNamesAre() {
        try (RepoGraph graph = Repo.plain(root, """
                //- env.sh
                export DEPLOY_TOKEN=aardvark
                //- Dockerfile
                ENV DEPLOY_TOKEN aardvark
                """).open()) {
            assertThat(graph.search("aardvark").items()).isEmpty();
            assertThat(graph.search("DEPLOY_TOKEN").items()).hasSize(2);
        }
    }

    @Test
    void aCommitOfTenThousandFilesIsPassedOver() {
        Repo repo = Repo.committed(root, Repo.SHOP);
        for (int i = 0; i < 10_000; i++) {
            repo.write("many/" + i + ".txt", "x");
        }
        repo.write("src/main/java/co/Clock.java", "package co; class Clock {}").commit("Aardvark");

        try (RepoGraph graph = repo.open()) {
            assertThat(graph.contextBundle("aardvark").files()).isEmpty();
            assertThat(graph.contextBundle("Cache.resize").files()).isNotEmpty();
        }
    }
}
