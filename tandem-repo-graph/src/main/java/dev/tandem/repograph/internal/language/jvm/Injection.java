package dev.tandem.repograph.internal.language.jvm;

import dev.tandem.repograph.SymbolKind;
import dev.tandem.repograph.internal.language.jvm.build.BuildModules;
import dev.tandem.repograph.internal.language.jvm.facts.JvmFlags;
import dev.tandem.repograph.internal.language.jvm.facts.JvmTerms;
import dev.tandem.repograph.internal.language.jvm.types.Member;
import dev.tandem.repograph.internal.language.jvm.types.Overriding;
import dev.tandem.repograph.internal.language.jvm.types.Type;
import dev.tandem.repograph.internal.language.jvm.types.Type.Declared;
import dev.tandem.repograph.internal.language.resolve.Memo;
import dev.tandem.repograph.internal.language.resolve.Project;
import dev.tandem.repograph.internal.language.uses.Flags;
import dev.tandem.repograph.internal.language.uses.Scope;
import dev.tandem.repograph.internal.language.uses.Term;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Guesses which method runs when an abstract one is called on a field that a container such as Spring fills. */
final class Injection {
    private static final int MAX_IMPLEMENTERS = 64;

    private final Project project;
    private final ClassFinder classes;
    /** For each method name, the classes that implement one, under the name of each of their ancestors. */
    private final Map<String, Map<String, List<SourceClass>>> implementers = new ConcurrentHashMap<>();

    Injection(Project project, ClassFinder classes) {
        this.project = project;
        this.classes = classes;
    }

    /** The implementations in the beans that may be in the field, which has the given type. */
    List<Scope> implementations(Scope field, Type type, String name, Member method) {
        if (!field.has(JvmFlags.INJECTED) || !method.has(Flags.ABSTRACT) || !(type instanceof Declared wanted)) {
            return List.of();
        }
        List<SourceClass> all = Memo.shared(implementers, name, this::findImplementers)
                .getOrDefault(wanted.type().name(), List.of());
        if (all.size() > MAX_IMPLEMENTERS) {
            return List.of();
        }
        List<SourceClass> beans = narrowed(all, each -> hasArguments(each, wanted));
        beans = narrowed(beans, each -> each.scope().has(JvmFlags.BEAN));
        beans = narrowed(beans, each -> isNamed(each, beanName(field)));
        beans = narrowed(beans, each -> each.scope().has(JvmFlags.PREFERRED_BEAN));
        beans = narrowed(beans, each -> isNamed(each, field.name()));
        return beans.stream()
                .flatMap(bean -> Overriding.implementations(bean, name, method).stream())
                .flatMap(each -> Stream.ofNullable(each.definition()))
                .distinct()
                .toList();
    }

    private static List<SourceClass> narrowed(List<SourceClass> beans, Predicate<SourceClass> test) {
        List<SourceClass> passing = beans.stream().filter(test).toList();
        return passing.isEmpty() ? beans : passing;
    }

    private static boolean hasArguments(SourceClass bean, Declared wanted) {
        return wanted.equals(bean.raw().as(wanted.type()));
    }

    private static boolean isNamed(SourceClass bean, String name) {
        String given = beanName(bean.scope());
        return given.isEmpty() ? bean.scope().name().equalsIgnoreCase(name) : given.equals(name);
    }

    private static String beanName(Scope scope) {
        return scope.term(JvmTerms.BEAN_NAME).map(Term::name).orElse("");
    }

    private Map<String, List<SourceClass>> findImplementers(String name) {
        Map<String, List<SourceClass>> byAncestor = new HashMap<>();
        List<SourceClass> owners = project.definitionsNamed(name).stream()
                .filter(each -> each.is(SymbolKind.METHOD) && !each.has(Flags.ABSTRACT))
                .filter(each -> !BuildModules.isTestSource(project.sources().path(each.file())))
                .flatMap(each -> Stream.ofNullable(each.parent()))
                .filter(owner -> owner.is(SymbolKind.CLASS))
                .distinct()
                .map(classes::of)
                .toList();
        for (SourceClass owner : owners) {
            for (String ancestor : owner.ancestors().keySet()) {
                byAncestor.computeIfAbsent(ancestor, key -> new ArrayList<>(1)).add(owner);
            }
        }
        return byAncestor;
    }
}
