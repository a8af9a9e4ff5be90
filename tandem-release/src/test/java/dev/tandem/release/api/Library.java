package dev.tandem.release.api;

import dev.tandem.context.SlidingWindow;
import dev.tandem.core.tool.Tool;
import dev.tandem.providers.Providers;
import dev.tandem.repograph.RepoGraph;
import dev.tandem.testkit.model.ScriptedModel;
import java.io.IOException;
import java.lang.module.ModuleDescriptor;
import java.lang.module.ModuleFinder;
import java.lang.module.ModuleReader;
import java.lang.module.ModuleReference;
import java.lang.reflect.Modifier;
import java.net.URI;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Collectors;

/** The modules that hosts depend on, and the types that each exports to everyone. */
enum Library {
    CORE(Tool.class),
    CONTEXT(SlidingWindow.class),
    REPO_GRAPH(RepoGraph.class),
    PROVIDERS(Providers.class),
    TESTKIT(ScriptedModel.class);

    private final Class<?> member;

    Library(Class<?> member) {
        this.member = member;
    }

    String artifact() {
        return "tandem-" + name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    ModuleDescriptor descriptor() {
        return module().descriptor();
    }

    List<Class<?>> types() throws IOException, ClassNotFoundException {
        Set<String> exported = descriptor().exports().stream()
                .filter(export -> !export.isQualified())
                .map(ModuleDescriptor.Exports::source)
                .collect(Collectors.toSet());
        List<Class<?>> types = new ArrayList<>();
        try (ModuleReader reader = module().open()) {
            for (String entry : reader.list().distinct().toList()) {
                String name = entry.replaceFirst("\\.class$", "").replace('/', '.');
                if (entry.endsWith(".class") && exported.contains(name.replaceFirst("\\.[^.]*$", ""))) {
                    types.add(Class.forName(name, false, member.getClassLoader()));
                }
            }
        }
        types.removeIf(type -> !isVisible(type));
        types.sort(Comparator.<Class<?>, String>comparing(Class::getPackageName).thenComparing(Class::getName));
        return types;
    }

    private static boolean isVisible(Class<?> type) {
        return (Modifier.isPublic(type.getModifiers()) || Modifier.isProtected(type.getModifiers()))
                && (type.getEnclosingClass() == null || isVisible(type.getEnclosingClass()));
    }

    private ModuleReference module() {
        URI location = URI.create(
                member.getProtectionDomain().getCodeSource().getLocation().toString());
        return ModuleFinder.of(Path.of(location)).findAll().iterator().next();
    }
}
