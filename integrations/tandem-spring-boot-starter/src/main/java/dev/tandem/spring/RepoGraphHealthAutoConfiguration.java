package dev.tandem.spring;

import dev.tandem.repograph.IndexSummary;
import dev.tandem.repograph.RepoGraph;
import java.nio.file.Files;
import java.util.Map;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.autoconfigure.condition.ConditionalOnBean;
import org.springframework.boot.autoconfigure.condition.ConditionalOnClass;
import org.springframework.boot.autoconfigure.condition.ConditionalOnMissingBean;
import org.springframework.boot.autoconfigure.condition.ConditionalOnMissingClass;
import org.springframework.boot.autoconfigure.condition.ConditionalOnProperty;
import org.springframework.boot.health.contributor.Health;
import org.springframework.boot.health.contributor.HealthIndicator;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

/** Adds the health indicator {@code repoGraph}, which is up while the graph is open and its folder exists. */
@AutoConfiguration(after = TandemAutoConfiguration.class)
@ConditionalOnBean(RepoGraph.class)
@ConditionalOnMissingBean(name = "repoGraphHealthIndicator")
@ConditionalOnProperty(name = "management.health.repograph.enabled", matchIfMissing = true)
public final class RepoGraphHealthAutoConfiguration {
    private static final String BOOT_4_INDICATOR = "org.springframework.boot.health.contributor.HealthIndicator";

    RepoGraphHealthAutoConfiguration() {}

    /** Throws if the graph cannot answer. */
    private static Map<String, Integer> details(RepoGraph graph) {
        if (!Files.isDirectory(graph.root())) {
            throw new IllegalStateException("The workspace is gone");
        }
        IndexSummary summary = graph.summary();
        return Map.of(
                "files",
                summary.files(),
                "symbols",
                summary.symbols(),
                "skipped",
                summary.skipped().size());
    }

    @Configuration(proxyBeanMethods = false)
    @ConditionalOnClass(name = BOOT_4_INDICATOR)
    static class Boot4 {
        @Bean
        HealthIndicator repoGraphHealthIndicator(RepoGraph graph) {
            return () -> {
                try {
                    return Health.up().withDetails(details(graph)).build();
                } catch (IllegalStateException e) {
                    return Health.down(e).build();
                }
            };
        }
    }

    @Configuration(proxyBeanMethods = false)
    @ConditionalOnClass(name = "org.springframework.boot.actuate.health.HealthIndicator")
    @ConditionalOnMissingClass(BOOT_4_INDICATOR)
    static class Boot3 {
        @Bean
        org.springframework.boot.actuate.health.HealthIndicator repoGraphHealthIndicator(RepoGraph graph) {
            return () -> {
                try {
                    return org.springframework.boot.actuate.health.Health.up()
                            .withDetails(details(graph))
                            .build();
                } catch (IllegalStateException e) {
                    return org.springframework.boot.actuate.health.Health.down(e)
                            .build();
                }
            };
        }
    }
}
