package dev.tandem.repograph.internal.language.javascript;

import dev.tandem.repograph.Confidence;
import dev.tandem.repograph.SymbolKind;
import dev.tandem.repograph.internal.language.base.NameSet;
import dev.tandem.repograph.internal.language.resolve.Project;
import dev.tandem.repograph.internal.language.script.ScriptValue;
import dev.tandem.repograph.internal.language.script.ScriptValue.Foreign;
import dev.tandem.repograph.internal.language.script.ScriptValue.Symbol;
import dev.tandem.repograph.internal.language.script.ScriptValues;
import dev.tandem.repograph.internal.language.script.UseTarget;
import dev.tandem.repograph.internal.language.uses.Entry;
import dev.tandem.repograph.internal.language.uses.Scope;
import dev.tandem.repograph.internal.language.uses.Uses;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** Guesses at a name that its file neither declares nor imports: declaration files and plain scripts share theirs. */
final class Globals {
    private static final Set<String> STANDARD = NameSet.of("""
            Array ArrayBuffer Awaited BigInt Boolean Buffer Date Error Exclude Extract Function InstanceType Iterable
            JSON Map Math NonNullable Number Object Omit Parameters Partial Pick Promise Proxy Readonly ReadonlyArray
            Record Reflect RegExp Required ReturnType Set String Symbol TypeError URL WeakMap WeakSet clearInterval
            clearTimeout console document exports fetch globalThis module parseFloat parseInt process require
            setInterval setTimeout structuredClone window
            """);

    /** A name that more files than this define is too common to guess at. */
    private static final int MAX_FILES = 12;

    private record Shared(List<Scope> declared, List<Scope> inScripts) {}

    private final Project project;
    private final Map<String, Shared> byName = new ConcurrentHashMap<>();

    Globals(Project project) {
        this.project = project;
    }

    static boolean isDeclarationFile(String path) {
        return path.endsWith(".d.ts") || path.endsWith(".d.mts") || path.endsWith(".d.cts");
    }

    static boolean isEsModule(Uses file) {
        return !file.fileScope().entries(JsTerms.ES_MODULE).isEmpty();
    }

    ScriptValue find(String name, int user) {
        if (!STANDARD.contains(name)) {
            Shared shared = byName.computeIfAbsent(name, this::shared);
            List<Scope> candidates =
                    shared.declared().isEmpty() && isScript(user) ? shared.inScripts() : shared.declared();
            if (!candidates.isEmpty()) {
                // Interfaces of one name merge, with each other and with any that a library declares.
                boolean merge = candidates.stream().allMatch(each -> each.is(SymbolKind.INTERFACE));
                return merge
                        ? ScriptValues.atMost(
                                Confidence.INFERRED,
                                ScriptValues.merged(ScriptValues.each(
                                        candidates.subList(0, Math.min(candidates.size(), ScriptValues.MAX_CHOICES)),
                                        Symbol::new)))
                        : UseTarget.nearest(project.sources(), user, candidates).value();
            }
        }
        return Foreign.of(name);
    }

    private Shared shared(String name) {
        Shared shared = new Shared(new ArrayList<>(), new ArrayList<>());
        for (int file : project.isCommon(name, MAX_FILES)
                ? new int[0]
                : project.sources().filesDefining(name)) {
            if (!project.contains(file)) {
                continue;
            }
            for (Entry block : project.uses(file).fileScope().entries(JsTerms.GLOBAL_BLOCK)) {
                shared.declared().addAll(block.term().scope().definitions(name));
            }
            if (isScript(file)) {
                boolean declares = isDeclarationFile(project.sources().path(file));
                (declares ? shared.declared() : shared.inScripts())
                        .addAll(project.uses(file).fileScope().definitions(name));
            }
        }
        return shared;
    }

    private boolean isScript(int file) {
        Uses uses = project.uses(file);
        return project.sources().facts(file).imports().isEmpty()
                && !isEsModule(uses)
                && uses.fileScope().entries(JsTerms.WHOLE_MODULE).isEmpty();
    }
}
