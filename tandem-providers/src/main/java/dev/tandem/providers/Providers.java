package dev.tandem.providers;

import dev.tandem.core.model.Model;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The {@link Provider}s on the class path or module path, chosen by id. Each kind is looked for once. Safe for many
 * threads, whatever their context class loader.
 *
 * <pre>{@code
 * Model model = Providers.discover().model("anthropic", modelName);
 * }</pre>
 */
public final class Providers {
    private final List<ClassLoader> loaders = new ArrayList<>();
    private final Map<Class<?>, Catalog> catalogs = new HashMap<>();

    private Providers(@Nullable ClassLoader first) {
        if (first != null) {
            loaders.add(first);
        }
        ClassLoader own = Providers.class.getClassLoader();
        if (own != null && !loaders.contains(own)) {
            loaders.add(own);
        }
    }

    /** Looks in this thread's context class loader, and in the loader of this library. */
    public static Providers discover() {
        return new Providers(Thread.currentThread().getContextClassLoader());
    }

    /** Looks in the given class loader, and in the loader of this library. */
    public static Providers discover(ClassLoader loader) {
        return new Providers(loader);
    }

    /**
     * The provider of this kind with this id.
     *
     * @throws ProviderException if there is none, or more than one. It lists what was found and what failed to load.
     */
    public <P extends Provider> P get(Class<P> kind, String id) {
        return kind.cast(catalog(kind).get(id));
    }

    /** The ids of the providers of this kind, sorted. */
    public List<String> ids(Class<? extends Provider> kind) {
        return catalog(kind).ids();
    }

    /** One line for each provider of this kind that failed to load, with its class and the cause. */
    public List<String> problems(Class<? extends Provider> kind) {
        return catalog(kind).problems();
    }

    /** A model set up from this process's environment variables. */
    public Model model(String providerId, String modelName) {
        return get(ModelProvider.class, providerId)
                .create(Settings.fromEnvironment().withModel(modelName));
    }

    private synchronized Catalog catalog(Class<? extends Provider> kind) {
        return catalogs.computeIfAbsent(kind, unused -> new Catalog(kind, loaders));
    }
}
