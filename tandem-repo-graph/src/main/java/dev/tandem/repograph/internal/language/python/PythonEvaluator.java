package dev.tandem.repograph.internal.language.python;

import static dev.tandem.repograph.internal.language.script.ScriptValue.Blank.UNKNOWN;
import static dev.tandem.repograph.internal.language.script.ScriptValue.Foreign.OUTSIDE;

import dev.tandem.repograph.internal.language.resolve.NameIn;
import dev.tandem.repograph.internal.language.resolve.Project;
import dev.tandem.repograph.internal.language.script.ScriptEvaluator;
import dev.tandem.repograph.internal.language.script.ScriptTerms;
import dev.tandem.repograph.internal.language.script.ScriptValue;
import dev.tandem.repograph.internal.language.script.ScriptValue.Foreign;
import dev.tandem.repograph.internal.language.script.ScriptValue.Instance;
import dev.tandem.repograph.internal.language.script.ScriptValue.Namespace;
import dev.tandem.repograph.internal.language.script.ScriptValue.SourceModule;
import dev.tandem.repograph.internal.language.script.ScriptValue.Symbol;
import dev.tandem.repograph.internal.language.script.ScriptValues;
import dev.tandem.repograph.internal.language.script.Wildcards;
import dev.tandem.repograph.internal.language.uses.Entry;
import dev.tandem.repograph.internal.language.uses.EntryKind;
import dev.tandem.repograph.internal.language.uses.Flags;
import dev.tandem.repograph.internal.language.uses.Scope;
import dev.tandem.repograph.internal.language.uses.ScopeKind;
import dev.tandem.repograph.internal.language.uses.Term;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Python's rules for names, modules and attributes. */
final class PythonEvaluator extends ScriptEvaluator {
    static final String CONSTRUCTOR = "__init__";
    /** What {@code with} binds. */
    static final String ENTERED = "entered";

    private static final String RETURNS = "returns";

    private final Project project;
    private final ModuleFinder modules;
    private final Map<Scope, List<ScriptValue>> starredModules = new HashMap<>();

    PythonEvaluator(Project project, ModuleFinder modules) {
        this.project = project;
        this.modules = modules;
    }

    @Override
    protected ScriptValue name(Term term) {
        String name = term.name();
        // A class's names are seen by its own statements, and not by the functions inside it.
        boolean seesClass = true;
        for (Scope scope = term.scope(); scope != null; scope = scope.parent()) {
            // In "timeout = timeout" the right side means an outer name.
            boolean assignsItself = term.scope().kind() == ScopeKind.VALUE
                    && term.scope().name().equals(name)
                    && scope.kind() == ScopeKind.TYPE;
            if (scope.kind() != ScopeKind.TYPE || (seesClass && !assignsItself)) {
                if (binds(scope, name)) {
                    return declared(scope, name);
                }
                ScriptValue starred = scope.kind() == ScopeKind.FILE ? starred(scope, name) : UNKNOWN;
                if (starred != UNKNOWN) {
                    return starred;
                }
            }
            seesClass &= scope.kind() == ScopeKind.VALUE;
        }
        return OUTSIDE;
    }

    private static boolean binds(Scope scope, String name) {
        return !scope.definitions(name).isEmpty() || !scope.entries(name).isEmpty();
    }

    /** Of several bindings, any may be the one in force: they are mostly the branches of an {@code if} or {@code try}. */
    private ScriptValue declared(Scope scope, String name) {
        List<ScriptValue> choices = ScriptValues.each(terms(scope, name, EntryKind.IMPORT), this::evaluate);
        List<Scope> definitions = definitions(scope, name);
        for (int i = definitions.size() - 1; i >= 0; i--) {
            Scope definition = definitions.get(i);
            if (definition.kind() != ScopeKind.VALUE && !definition.has(Flags.ABSTRACT)) {
                choices.add(new Symbol(definition));
            }
        }
        if (choices.isEmpty()) {
            return definitions.isEmpty()
                    ? anyOf(terms(scope, name, EntryKind.VARIABLE))
                    : new Symbol(definitions.get(0));
        }
        return ScriptValues.union(choices);
    }

    private ScriptValue starred(Scope module, String name) {
        if (starredBy(module).isEmpty()) {
            return UNKNOWN;
        }
        return once(
                new NameIn(module, name),
                () -> Wildcards.search(project, module, this::starredBy, other -> declared(other, name)));
    }

    private List<ScriptValue> starredBy(Scope module) {
        return starredModules.computeIfAbsent(module, unused -> {
            List<ScriptValue> lastFirst = ScriptValues.each(module.terms(EntryKind.WILDCARD), this::module);
            Collections.reverse(lastFirst);
            return lastFirst;
        });
    }

    @Override
    protected ScriptValue module(Term term) {
        return moduleNamed(term.name(), term.file());
    }

    /** What has no file may yet be a namespace package, with modules inside. */
    private ScriptValue moduleNamed(String name, int importer) {
        return modules.find(importer, name)
                .map(ScriptEvaluator::moduleAt)
                .orElseGet(() -> new Namespace(name, importer));
    }

    @Override
    protected ScriptValue ownMember(Scope type, String name, boolean ofType) {
        return type.kind() == ScopeKind.TYPE ? declared(type, name) : OUTSIDE;
    }

    @Override
    protected ScriptValue otherMember(ScriptValue receiver, String name) {
        if (receiver instanceof Namespace namespace) {
            return moduleNamed(PythonImports.join(namespace.name(), name), namespace.seenFrom());
        }
        if (receiver instanceof SourceModule module && project.contains(module.file())) {
            ScriptValue found = inModule(project.uses(module.file()).fileScope(), name);
            return found != UNKNOWN
                    ? found
                    : modules.submodule(module.file(), name)
                            .map(ScriptEvaluator::moduleAt)
                            .orElse(OUTSIDE);
        }
        return receiver instanceof Foreign foreign ? containerMethod(foreign, name) : OUTSIDE;
    }

    private ScriptValue containerMethod(Foreign container, String name) {
        ScriptValue element = element(container);
        if (!container.name().equals(ScriptTerms.MAP) && !container.name().equals(ScriptTerms.LIST)) {
            return OUTSIDE;
        }
        return switch (name) {
            case "get", "pop", "popleft", "setdefault" -> Foreign.of(RETURNS, element);
            case "copy" -> Foreign.of(RETURNS, container);
            case "values" -> Foreign.of(RETURNS, Foreign.of(ScriptTerms.LIST, element));
            case "items" ->
                Foreign.of(
                        RETURNS,
                        Foreign.of(ScriptTerms.LIST, Foreign.of(ScriptTerms.TUPLE, container.argument(0), element)));
            default -> OUTSIDE;
        };
    }

    @Override
    protected ScriptValue call(ScriptValue callee, Term call) {
        if (callee instanceof Foreign method && method.name().equals(RETURNS)) {
            return method.argument(0);
        }
        return callee instanceof Instance ? invoke(callee, "__call__") : super.call(callee, call);
    }

    @Override
    protected ScriptValue element(ScriptValue container) {
        return container instanceof Instance ? invoke(container, "__getitem__") : super.element(container);
    }

    @Override
    protected ScriptValue each(ScriptValue iterable) {
        if (iterable instanceof Instance) {
            return ScriptValues.map(invoke(iterable, "__iter__"), super::element);
        }
        return iterable instanceof Foreign map && map.name().equals(ScriptTerms.MAP)
                ? map.argument(0)
                : element(iterable);
    }

    @Override
    protected ScriptValue special(Term term) {
        return switch (term.name()) {
            // A generator here is one that contextmanager has wrapped.
            case ENTERED ->
                ScriptValues.map(valueOf(term.operand(0)), manager -> {
                    if (manager instanceof Instance) {
                        return invoke(manager, "__enter__");
                    }
                    return manager.equals(OUTSIDE) ? OUTSIDE : element(manager);
                });

            case PytestFixtures.REQUEST ->
                fixture(term.operand(0).scope(), term.operand(0).name());
            default -> super.special(term);
        };
    }

    /** A fixture that asks for its own name gets the one that it overrides. */
    private ScriptValue fixture(Scope from, String name) {
        for (Scope provider : PytestFixtures.providers(project, from)) {
            List<Entry> offered = PytestFixtures.offered(provider, name);
            ScriptValue found;
            if (!offered.isEmpty()) {
                found = evaluate(offered.get(offered.size() - 1).term());
            } else {
                found = provider.kind() == ScopeKind.TYPE
                        ? inherited(new Instance(provider), name)
                        : provider.kind() == ScopeKind.FILE ? inModule(provider, name) : UNKNOWN;
            }
            if (found instanceof Symbol symbol
                    && !symbol.scope().equals(from)
                    && (!offered.isEmpty() || PytestFixtures.isFixture(symbol.scope()))) {
                return found;
            }
        }
        return UNKNOWN;
    }

    /** What a module declares or imports under a name. */
    private ScriptValue inModule(Scope module, String name) {
        ScriptValue found = declared(module, name);
        return found != UNKNOWN ? found : starred(module, name);
    }

    @Override
    protected ScriptValue callOperator(ScriptValue called) {
        return mapObject(content(called), object -> operator(object, "__call__"));
    }

    private ScriptValue invoke(ScriptValue receiver, String method) {
        return ScriptValues.map(
                member(receiver, method), found -> found instanceof Symbol symbol ? result(symbol.scope()) : UNKNOWN);
    }

    @Override
    protected String constructorName() {
        return CONSTRUCTOR;
    }
}
