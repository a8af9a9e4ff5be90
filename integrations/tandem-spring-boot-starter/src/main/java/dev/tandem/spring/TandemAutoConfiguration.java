package dev.tandem.spring;

import dev.tandem.core.agent.Agents;
import dev.tandem.core.agent.PermissionRule;
import dev.tandem.core.agent.Skills;
import dev.tandem.core.memory.MemoryStore;
import dev.tandem.core.model.Model;
import dev.tandem.core.run.Approver;
import dev.tandem.core.run.Limits;
import dev.tandem.core.run.Policy;
import dev.tandem.core.run.Tandem;
import dev.tandem.core.run.Tracer;
import dev.tandem.core.session.FileSessionStore;
import dev.tandem.core.session.SessionStore;
import dev.tandem.core.tool.Tool;
import dev.tandem.providers.ModelProvider;
import dev.tandem.providers.Providers;
import dev.tandem.providers.Settings;
import dev.tandem.providers.postgresql.PostgresSessionStore;
import dev.tandem.repograph.RepoGraph;
import dev.tandem.repograph.RepoOptions;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.function.Supplier;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.autoconfigure.condition.ConditionalOnBean;
import org.springframework.boot.autoconfigure.condition.ConditionalOnMissingBean;
import org.springframework.boot.autoconfigure.condition.ConditionalOnProperty;
import org.springframework.boot.context.properties.EnableConfigurationProperties;
import org.springframework.context.annotation.Bean;

/**
 * Makes a {@link RepoGraph} if {@code tandem.workspace} is set, and a {@link Tandem} if there is a model. A bean of the
 * application's own replaces any of these. Spring closes the {@code Tandem} first, and then the graph.
 */
@AutoConfiguration
@EnableConfigurationProperties(TandemProperties.class)
public final class TandemAutoConfiguration {
    private final TandemProperties properties;

    TandemAutoConfiguration(TandemProperties properties) {
        this.properties = properties;
    }

    @Bean
    @ConditionalOnMissingBean
    @ConditionalOnProperty("tandem.workspace")
    RepoGraph repoGraph() {
        RepoOptions options = graphOptions(properties.graph());
        return checking("tandem.workspace", () -> RepoGraph.open(workspace(), options));
    }

    private Path workspace() {
        if (properties.workspace() == null) {
            throw new IllegalArgumentException("It is empty");
        }
        return properties.workspace().toPath();
    }

    private static RepoOptions graphOptions(TandemProperties.Graph graph) {
        RepoOptions sized = checking(
                "tandem.graph.max-file-size",
                () -> graph.maxFileSize() == null
                        ? RepoOptions.defaults()
                        : RepoOptions.defaults()
                                .maxFileBytes(
                                        Math.toIntExact(graph.maxFileSize().toBytes())));
        RepoOptions options = graph.history() ? sized : sized.withoutHistory();
        options = graph.worker() ? options.parseInWorker() : options;
        return graph.cacheDir() == null
                ? options
                : options.cacheFolder(graph.cacheDir().toPath());
    }

    @Bean
    @ConditionalOnMissingBean
    @ConditionalOnProperty("tandem.provider")
    Model tandemModel() {
        String id = Objects.requireNonNullElse(properties.provider(), "");
        if (id.equals(TandemProperties.SPRING_AI)) {
            throw new IllegalStateException("tandem.provider is spring-ai, but Spring AI is not on the class path");
        }
        ModelProvider provider =
                checking("tandem.provider", () -> Providers.discover().get(ModelProvider.class, id));
        if (properties.model() == null || properties.model().isBlank()) {
            throw new IllegalStateException("tandem.provider is set, so tandem.model must name a model");
        }
        // The providers openai and openai-responses both read OPENAI_API_KEY.
        String vendor = id.replaceFirst("-.*", "").toUpperCase(Locale.ROOT);
        Settings named = Settings.fromEnvironment().withModel(properties.model());
        Settings settings =
                with(with(named, vendor + "_API_KEY", properties.apiKey()), vendor + "_BASE_URL", properties.baseUrl());
        return checking("tandem.api-key or tandem.base-url", () -> provider.create(settings));
    }

    private static Settings with(Settings settings, String name, @Nullable String value) {
        return value == null ? settings : settings.with(name, value);
    }

    @Bean
    @ConditionalOnMissingBean
    @ConditionalOnBean(Model.class)
    SessionStore tandemSessionStore(ObjectProvider<DataSource> dataSource) {
        return checking("tandem.sessions", () -> switch (properties.sessions()) {
            case MEMORY -> SessionStore.inMemory();
            case FILE ->
                FileSessionStore.open(
                        Objects.requireNonNull(properties.stateDir()).toPath());
            case DATA_SOURCE -> PostgresSessionStore.open(dataSource.getObject());
        });
    }

    @Bean
    @ConditionalOnMissingBean
    @ConditionalOnBean(Model.class)
    Tandem tandem(
            Model model,
            SessionStore sessions,
            ObjectProvider<RepoGraph> graph,
            ObjectProvider<MemoryStore> memory,
            ObjectProvider<Approver> approver,
            ObjectProvider<Tracer> tracer,
            ObjectProvider<Tool> tools,
            ObjectProvider<TandemCustomizer> customizers) {
        Tandem.Builder builder = Tandem.builder(model).sessions(sessions).policy(policy(properties.policy()));
        graph.ifAvailable(repository -> builder.workspace(repository.root())
                .tools(repository.tools())
                .agents(Agents.load(repository.root()))
                .skills(Skills.load(repository.root())));
        memory.ifAvailable(builder::memory);
        approver.ifAvailable(builder::approver);
        tracer.ifAvailable(builder::tracer);
        tools.orderedStream().forEach(builder::tool);
        if (properties.contextWindow() != null) {
            builder.contextWindow(properties.contextWindow());
        }
        if (properties.maxSteps() != null) {
            builder.limits(Limits.standard().withSteps(properties.maxSteps()));
        }
        customizers.orderedStream().forEach(customizer -> customizer.customize(builder));
        return checking("tandem.policy or a Tool bean", builder::build);
    }

    private static Policy policy(List<TandemProperties.Rule> rules) {
        Policy policy = Policy.standard();
        for (int i = 0; i < rules.size(); i++) {
            TandemProperties.Rule rule = rules.get(i);
            Policy before = policy;
            policy = checking(
                    "tandem.policy[" + i + "]",
                    () -> before.with(PermissionRule.of(
                            Objects.requireNonNull(rule.tool(), "It has no tool"),
                            rule.pattern(),
                            Objects.requireNonNull(rule.action(), "It has no action"))));
        }
        return policy;
    }

    /** Names the property in whatever error its use causes. */
    private static <T> T checking(String property, Supplier<T> use) {
        try {
            return use.get();
        } catch (RuntimeException e) {
            throw new IllegalStateException("Check " + property + ": " + e.getMessage(), e);
        }
    }
}
