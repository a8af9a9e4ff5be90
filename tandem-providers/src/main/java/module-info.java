import org.jspecify.annotations.NullMarked;

/** The service interfaces by which jars plug in, and the providers that ship with Tandem. */
@NullMarked
module dev.tandem.providers {
    requires transitive dev.tandem.core;
    requires com.fasterxml.jackson.databind;
    requires java.net.http;
    requires transitive java.sql;
    requires static io.modelcontextprotocol.sdk.mcp.core;
    requires static io.opentelemetry.api;
    requires static io.opentelemetry.context;
    requires static langchain4j.core;

    exports dev.tandem.providers;
    exports dev.tandem.providers.langchain4j;
    exports dev.tandem.providers.mcp;
    exports dev.tandem.providers.opentelemetry;
    exports dev.tandem.providers.postgresql;

    provides dev.tandem.providers.CliProvider with
            dev.tandem.providers.internal.cli.BuiltInCli.Claude,
            dev.tandem.providers.internal.cli.BuiltInCli.Codex,
            dev.tandem.providers.internal.cli.BuiltInCli.OpenCode,
            dev.tandem.providers.internal.cli.BuiltInCli.OpenCode2;

    uses dev.tandem.providers.CliProvider;
    uses dev.tandem.providers.EmbeddingProvider;
    uses dev.tandem.providers.MemoryStoreProvider;
    uses dev.tandem.providers.ModelProvider;
    uses dev.tandem.providers.SessionStoreProvider;
    uses dev.tandem.providers.ToolProvider;

    provides dev.tandem.providers.EmbeddingProvider with
            dev.tandem.providers.internal.openai.EmbeddingsProvider;
    provides dev.tandem.providers.ModelProvider with
            dev.tandem.providers.internal.anthropic.AnthropicProvider,
            dev.tandem.providers.internal.openai.ChatProvider,
            dev.tandem.providers.internal.openai.ResponsesProvider;
    provides dev.tandem.providers.MemoryStoreProvider with
            dev.tandem.providers.internal.store.MemoryStoreProviders.InMemory,
            dev.tandem.providers.internal.store.MemoryStoreProviders.InFiles,
            dev.tandem.providers.internal.store.MemoryStoreProviders.InPostgres;
    provides dev.tandem.providers.SessionStoreProvider with
            dev.tandem.providers.internal.store.SessionStoreProviders.InMemory,
            dev.tandem.providers.internal.store.SessionStoreProviders.InFiles,
            dev.tandem.providers.internal.store.SessionStoreProviders.InPostgres;
}
