package dev.tandem.spring.ai;

import dev.tandem.context.SlidingWindow;
import dev.tandem.core.model.Model;
import dev.tandem.providers.AdaptedModel;
import dev.tandem.repograph.RepoGraph;
import dev.tandem.spring.TandemAutoConfiguration;
import dev.tandem.spring.TandemProperties;
import java.util.Map;
import java.util.Objects;
import org.springframework.ai.chat.memory.ChatMemory;
import org.springframework.ai.chat.memory.ChatMemoryRepository;
import org.springframework.ai.chat.memory.InMemoryChatMemoryRepository;
import org.springframework.ai.chat.model.ChatModel;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.autoconfigure.condition.ConditionalOnBean;
import org.springframework.boot.autoconfigure.condition.ConditionalOnClass;
import org.springframework.boot.autoconfigure.condition.ConditionalOnMissingBean;
import org.springframework.boot.autoconfigure.condition.ConditionalOnProperty;
import org.springframework.boot.context.properties.bind.Bindable;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.context.annotation.Bean;
import org.springframework.core.env.Environment;

/** Makes the beans that join Tandem to Spring AI, if that is on the class path. */
public final class SpringAiAutoConfiguration {
    private SpringAiAutoConfiguration() {}

    /** The model and the chat memory, which must exist before Tandem's and Spring AI's own would be made. */
    @AutoConfiguration(
            before = TandemAutoConfiguration.class,
            beforeName = "org.springframework.ai.model.chat.memory.autoconfigure.ChatMemoryAutoConfiguration")
    @ConditionalOnClass(ChatModel.class)
    static class ModelAndMemory {
        @Bean
        @ConditionalOnMissingBean
        @ConditionalOnProperty(name = "tandem.provider", havingValue = TandemProperties.SPRING_AI)
        Model tandemSpringAiModel(ObjectProvider<ChatModel> chatModels, Environment environment) {
            ChatModel chatModel = chatModels.getIfUnique();
            if (chatModel == null) {
                throw new IllegalStateException(
                        "tandem.provider is spring-ai, so there must be one primary ChatModel bean");
            }
            AdaptedModel model = SpringAiModel.of(chatModel);
            Map<String, String> settings = Binder.get(environment)
                    .bind("spring.ai", Bindable.mapOf(String.class, String.class))
                    .orElse(Map.of());
            for (Map.Entry<String, String> setting :
                    Objects.requireNonNull(settings).entrySet()) {
                if (setting.getKey().matches("(?i).*api[-._]?key")
                        && !setting.getValue().isBlank()) {
                    model = model.redacting(setting.getValue());
                }
            }
            return model;
        }

        @Bean
        @ConditionalOnMissingBean
        @ConditionalOnProperty("tandem.ai.memory-tokens")
        ChatMemory slidingWindowChatMemory(
                TandemProperties properties, ObjectProvider<ChatMemoryRepository> repository) {
            return SlidingWindowChatMemory.of(
                    new SlidingWindow(),
                    Objects.requireNonNull(properties.ai().memoryTokens(), "tandem.ai.memory-tokens is empty"),
                    repository.getIfAvailable(InMemoryChatMemoryRepository::new));
        }
    }

    /** The tools and the advisor, which need the graph. */
    @AutoConfiguration(after = TandemAutoConfiguration.class)
    @ConditionalOnClass(name = "org.springframework.ai.chat.client.ChatClient")
    @ConditionalOnBean(RepoGraph.class)
    static class ToolsAndAdvisor {
        @Bean
        @ConditionalOnMissingBean
        RepoToolCallbacks repoToolCallbacks(RepoGraph graph) {
            return RepoToolCallbacks.of(graph);
        }

        @Bean
        @ConditionalOnMissingBean
        RepoContextAdvisor repoContextAdvisor(RepoGraph graph, TandemProperties properties) {
            return RepoContextAdvisor.of(
                    graph, query -> query.budgetChars(properties.ai().bundleChars()));
        }
    }
}
