package dev.tandem.repograph.internal.language.systems;

import dev.tandem.repograph.Confidence;
import dev.tandem.repograph.SymbolKind;
import dev.tandem.repograph.internal.language.resolve.GuessPolicy;
import dev.tandem.repograph.internal.language.resolve.Project;
import dev.tandem.repograph.internal.language.systems.StaticValue.Symbols;
import dev.tandem.repograph.internal.language.uses.Flags;
import dev.tandem.repograph.internal.language.uses.Scope;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;

/** Guesses by its name alone which method is called on a value of unknown type. Safe for many threads. */
public final class SystemsGuesser {
    private static final int MAX_METHODS = 40;
    private static final Pattern SEVERAL_WORDS = Pattern.compile("[a-z0-9](_[a-z]|[A-Z])");

    private final Project project;
    private final GuessPolicy policy;
    private final Map<String, List<Scope>> methods = new ConcurrentHashMap<>();

    /** The candidates that the policy counts are the types that have such a method. */
    public SystemsGuesser(Project project, GuessPolicy policy) {
        this.project = project;
        this.policy = policy;
    }

    /** A name of one word is too likely to be some library's, unless the method is in the caller's folder. */
    StaticValue guess(String name, int file) {
        List<Scope> candidates = methods.computeIfAbsent(name, this::methodsNamed);
        if (!candidates.isEmpty() && !SEVERAL_WORDS.matcher(name).find()) {
            String folder = project.folder(file);
            candidates = candidates.stream()
                    .filter(method -> project.folder(method.file()).equals(folder))
                    .toList();
        }
        List<Scope> contracts =
                candidates.stream().filter(SystemsGuesser::isInContract).toList();
        if (owners(contracts) == 1) {
            return Symbols.of(contracts, null, Confidence.INFERRED);
        }
        long owners = owners(candidates);
        return owners > policy.maxCandidates()
                ? Unknown.VALUE
                : Symbols.of(candidates, null, owners == 1 ? Confidence.INFERRED : Confidence.AMBIGUOUS);
    }

    private List<Scope> methodsNamed(String name) {
        List<Scope> found = policy.search(project, name).stream()
                .filter(each -> each.is(SymbolKind.METHOD) && !each.has(Flags.STATIC | Flags.CONSTRUCTOR))
                .toList();
        return found.size() > MAX_METHODS ? List.of() : found;
    }

    private static boolean isInContract(Scope method) {
        Scope owner = method.parent();
        return owner != null && (owner.is(SymbolKind.INTERFACE) || owner.is(SymbolKind.TRAIT));
    }

    private static long owners(List<Scope> methods) {
        return methods.stream()
                .map(each -> each.definition().owner())
                .distinct()
                .count();
    }
}
