import org.jspecify.annotations.NullMarked;

/** The service interfaces by which jars plug in, and the providers that ship with Tandem. */
@NullMarked
module dev.tandem.providers {
    requires transitive dev.tandem.core;
    requires com.fasterxml.jackson.databind;
    requires java.net.http;

    exports dev.tandem.providers;

    provides dev.tandem.providers.CliProvider with
            dev.tandem.providers.cli.ClaudeDriver,
            dev.tandem.providers.cli.CodexDriver,
            dev.tandem.providers.cli.OpenCodeDriver;

    uses dev.tandem.providers.CliProvider;
    uses dev.tandem.providers.EmbeddingProvider;
    uses dev.tandem.providers.ModelProvider;
    uses dev.tandem.providers.ToolProvider;

    provides dev.tandem.providers.EmbeddingProvider with
            dev.tandem.providers.openai.EmbeddingsProvider;
    provides dev.tandem.providers.ModelProvider with
            dev.tandem.providers.anthropic.AnthropicProvider,
            dev.tandem.providers.openai.ChatProvider,
            dev.tandem.providers.openai.ResponsesProvider;
}
