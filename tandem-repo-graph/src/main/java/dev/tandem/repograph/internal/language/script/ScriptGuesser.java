package dev.tandem.repograph.internal.language.script;

import dev.tandem.repograph.SymbolKind;
import dev.tandem.repograph.internal.language.resolve.GuessPolicy;
import dev.tandem.repograph.internal.language.resolve.Project;
import dev.tandem.repograph.internal.language.uses.Scope;
import dev.tandem.repograph.internal.language.uses.ScopeKind;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;

/** Guesses by name at the method that is called on a receiver of unknown type. */
final class ScriptGuesser {
    /** Tests define many fakes, which other code never calls. */
    private static final Pattern TEST_PATH =
            Pattern.compile("(?:^|/)(?:[Tt]ests?|spec|__tests__)/|\\.(?:test|spec)\\.");

    private final Project project;
    private final GuessPolicy policy;
    private final Map<String, int[]> filesByName = new ConcurrentHashMap<>();

    ScriptGuesser(Project project, GuessPolicy policy) {
        this.project = project;
        this.policy = policy;
    }

    /** The neighbours are the caller's file and those that it imports, ascending. */
    Optional<UseTarget> guess(String name, int file, int[] neighbours) {
        if (policy.standard().contains(name)) {
            return Optional.empty();
        }
        int[] definers = filesByName.computeIfAbsent(name, project.sources()::filesDefining);
        List<Scope> candidates = Arrays.stream(neighbours)
                .filter(near -> Arrays.binarySearch(definers, near) >= 0 && project.contains(near))
                .mapToObj(near -> project.uses(near).definitionsNamed(name))
                .flatMap(List::stream)
                .filter(ScriptGuesser::isMethod)
                .toList();
        if (candidates.isEmpty()) {
            List<Scope> distant = policy.search(project, name).stream()
                    .filter(each -> isMethod(each) && !isInLocalClass(each) && !isInComponent(each))
                    .filter(each -> isTest(file) || !isTest(each.file()))
                    .toList();
            candidates = distant.size() <= policy.maxCandidates() ? distant : List.of();
        }
        return candidates.isEmpty() ? Optional.empty() : Optional.of(UseTarget.guess(candidates));
    }

    private boolean isTest(int file) {
        return TEST_PATH.matcher(project.sources().path(file)).find();
    }

    /** Other files cannot name a class that a function defines. */
    private static boolean isInLocalClass(Scope method) {
        Scope type = method.parent();
        return type != null && type.is(SymbolKind.CLASS) && type.enclosing(ScopeKind.FUNCTION) != null;
    }

    /** Only a file that imports a component has an instance of it. */
    private boolean isInComponent(Scope method) {
        return project.sources().language(method.file()).equals("vue");
    }

    private static boolean isMethod(Scope definition) {
        return definition.is(SymbolKind.METHOD) || definition.has(ScriptTerms.CALLABLE);
    }
}
