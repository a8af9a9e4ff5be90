package dev.tandem.engine.serve.workspace;

import dev.tandem.core.agent.Agents;
import dev.tandem.core.agent.Problem;
import dev.tandem.core.agent.Skills;
import dev.tandem.core.model.Model;
import dev.tandem.core.run.Approver;
import dev.tandem.core.run.Policy;
import dev.tandem.core.run.Tandem;
import dev.tandem.core.tool.Tool;
import dev.tandem.core.tool.ToolSpec;
import dev.tandem.engine.serve.http.ApiException;
import dev.tandem.engine.serve.http.ErrorCode;
import dev.tandem.engine.support.Plugins;
import dev.tandem.engine.support.StateFolder;
import dev.tandem.providers.ProviderException;
import dev.tandem.providers.Providers;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.function.Function;

/** Builds each folder's {@link Tandem} from the stores, policy and models that they all share. */
public final class RuntimeFactory {
    private static final int KEPT_MODELS = 32;

    /** A placeholder for servers with no default model. Each prompt supplies its own. */
    private static final Model NO_MODEL = (request, listener) -> {
        throw new IllegalStateException("The server has no model");
    };

    private final StateFolder state;
    private final Policy policy;
    private final List<ToolSpec> addedTools;
    private final Optional<ModelName> defaultModel;
    private final Function<Model, Tandem.Builder> builders;

    private final Consumer<String> warn;
    private final Providers providers = Plugins.providers();
    private final Map<ModelName, Model> models = new LinkedHashMap<>();
    private final Set<Problem> reported = ConcurrentHashMap.newKeySet();

    public RuntimeFactory(
            StateFolder state,
            Policy policy,
            List<ToolSpec> addedTools,
            Optional<ModelName> defaultModel,
            Function<Model, Tandem.Builder> builders,
            Consumer<String> warn) {
        this.state = state;
        this.policy = policy;
        this.addedTools = addedTools;
        this.defaultModel = defaultModel;
        this.builders = builders;
        this.warn = warn;
    }

    public StateFolder state() {
        return state;
    }

    public Policy policy() {
        return policy;
    }

    /** The repo tools and those of plugins. */
    public List<ToolSpec> addedTools() {
        return addedTools;
    }

    public Optional<ModelName> defaultModel() {
        return defaultModel;
    }

    /** Creates a model with the server's keys and addresses. It is cached, so that runs keep what they learn of its window. */
    public synchronized Model model(ModelName name) {
        if (models.size() == KEPT_MODELS && !models.containsKey(name)) {
            models.remove(models.keySet().iterator().next());
        }
        try {
            return models.computeIfAbsent(name, unused -> providers.model(name.provider(), name.model()));
        } catch (ProviderException e) {
            throw new ApiException(ErrorCode.MODEL_NOT_CONFIGURED, e.getMessage());
        }
    }

    /** Agents and skills are read again for each run, so that they follow edits too. */
    Tandem runtime(Path folder, Policy rules, List<? extends Tool> repoTools) {
        return state.wire(builders.apply(defaultModel.map(this::model).orElse(NO_MODEL)))
                .workspace(folder)
                .agents(() -> checked(Agents.load(folder), Agents::problems))
                .skills(() -> checked(Skills.load(folder), Skills::problems))
                .tools(repoTools)
                .policy(rules)
                .approver(Approver.DEFERRED)
                .build();
    }

    private <T> T checked(T catalogue, Function<T, List<Problem>> problems) {
        problems.apply(catalogue).stream()
                .filter(reported::add)
                .map(Problem::toString)
                .forEach(warn);
        return catalogue;
    }
}
