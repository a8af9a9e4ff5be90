package dev.tandem.engine.run;

import dev.tandem.core.model.Model;
import dev.tandem.core.model.Pricing;
import dev.tandem.core.run.Tandem;
import dev.tandem.engine.support.Plugins;
import dev.tandem.engine.support.PositiveInt;
import dev.tandem.providers.ModelProvider;
import dev.tandem.providers.Providers;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** The flags that choose a model. */
@SuppressWarnings("NullAway.Init")
public final class ModelOptions {
    @Spec(Spec.Target.MIXEE)
    private CommandSpec spec;

    @Option(
            names = "--provider",
            paramLabel = "ID",
            description = "anthropic, openai, openai-responses, or one from a jar. By default TANDEM_PROVIDER.")
    private String provider = System.getenv().getOrDefault("TANDEM_PROVIDER", "");

    @Option(names = "--model", paramLabel = "NAME", description = "By default TANDEM_MODEL.")
    private String model = System.getenv().getOrDefault("TANDEM_MODEL", "");

    @Option(
            names = "--context-window",
            paramLabel = "TOKENS",
            converter = PositiveInt.class,
            description = "The largest window to use. By default what the provider says, or else 32,000.")
    private @Nullable Integer contextWindow;

    @Option(
            names = "--max-output-tokens",
            paramLabel = "TOKENS",
            converter = PositiveInt.class,
            description = "The most that one answer may take, reasoning included. By default 16,000.")
    private @Nullable Integer maxOutputTokens;

    @Option(
            names = "--prices",
            paramLabel = "IN,OUT[,READ,WRITE]",
            converter = Prices.class,
            description =
                    "What --model costs, in dollars for a million tokens: input, output, and reading and writing the cache.")
    private Pricing pricing = Pricing.NONE;

    /** Whether the user began to name a model. */
    public boolean isGiven() {
        return !provider.isBlank() || !model.isBlank();
    }

    /** The model, which must have been named. */
    public Model model() {
        Providers providers = Plugins.providers();
        if (provider.isBlank() || model.isBlank()) {
            throw new ParameterException(
                    spec.commandLine(),
                    "Give --provider (one of %s) and --model, or set TANDEM_PROVIDER and TANDEM_MODEL"
                            .formatted(String.join(", ", providers.ids(ModelProvider.class))));
        }
        return providers.model(provider, model);
    }

    /** A builder for a model, with the sizes and prices that these flags give. */
    public Tandem.Builder builder(Model chosen) {
        Tandem.Builder builder = Tandem.builder(chosen)
                .pricing((used, usage) -> isGiven()
                                && used.name().equals(chosen.name())
                                && used.provider().equals(chosen.provider())
                        ? pricing.cost(used, usage)
                        : Optional.empty());
        if (maxOutputTokens != null) {
            builder.maxOutputTokens(maxOutputTokens);
        }
        return contextWindow == null ? builder : builder.contextWindow(contextWindow);
    }
}
