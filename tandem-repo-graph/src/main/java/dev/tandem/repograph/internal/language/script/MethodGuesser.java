package dev.tandem.repograph.internal.language.script;

import dev.tandem.repograph.Confidence;
import dev.tandem.repograph.SymbolKind;
import dev.tandem.repograph.internal.language.resolve.Project;
import dev.tandem.repograph.internal.language.uses.Scope;
import dev.tandem.repograph.internal.language.uses.ScopeKind;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.IntPredicate;
import java.util.regex.Pattern;

/** Guesses by name at the method that is called on a receiver of unknown type. */
final class MethodGuesser {
    /** A name that more files define says nothing, unless the caller's file defines or imports it. */
    private static final int MAX_FILES = 12;

    private static final int MAX_DISTANT_CANDIDATES = 4;

    /** Tests are full of stand-ins, which other code never calls. */
    private static final Pattern TEST_PATH =
            Pattern.compile("(?:^|/)(?:[Tt]ests?|spec|__tests__)/|\\.(?:test|spec)\\.");

    private final Project project;
    private final Set<String> standardMethods;
    private final Map<String, int[]> filesByName = new ConcurrentHashMap<>();

    /** The standard methods are those of the language's own types, which an unknown receiver most likely is. */
    MethodGuesser(Project project, Set<String> standardMethods) {
        this.project = project;
        this.standardMethods = standardMethods;
    }

    /** The neighbours are the caller's file and those that it imports, ascending. */
    Optional<Target> guess(String name, int file, int[] neighbours) {
        if (standardMethods.contains(name)) {
            return Optional.empty();
        }
        int[] definers = filesByName.computeIfAbsent(name, project.sources()::filesDefining);
        List<Scope> candidates = methods(name, neighbours, near -> Arrays.binarySearch(definers, near) >= 0);
        if (candidates.isEmpty() && definers.length <= MAX_FILES) {
            boolean fromTest = isTest(file);
            List<Scope> distant = methods(name, definers, definer -> fromTest || !isTest(definer));
            distant.removeIf(MethodGuesser::isInLocalClass);
            candidates = distant.size() <= MAX_DISTANT_CANDIDATES ? distant : List.of();
        }
        if (candidates.isEmpty()) {
            return Optional.empty();
        }
        Target nearest = Target.nearest(project.sources(), file, candidates);
        return Optional.of(candidates.size() > 1 ? nearest.atMost(Confidence.AMBIGUOUS) : nearest);
    }

    private boolean isTest(int file) {
        return TEST_PATH.matcher(project.sources().path(file)).find();
    }

    /** Other files cannot name a class that a function defines. */
    private static boolean isInLocalClass(Scope method) {
        Scope type = method.parent();
        return type != null && type.is(SymbolKind.CLASS) && type.enclosing(ScopeKind.FUNCTION) != null;
    }

    private List<Scope> methods(String name, int[] files, IntPredicate wanted) {
        List<Scope> methods = new ArrayList<>();
        for (int file : files) {
            if (wanted.test(file) && project.contains(file)) {
                for (Scope scope : project.uses(file).definitionsNamed(name)) {
                    if (scope.is(SymbolKind.METHOD) || scope.has(ScriptTerms.CALLABLE)) {
                        methods.add(scope);
                    }
                }
            }
        }
        return methods;
    }
}
