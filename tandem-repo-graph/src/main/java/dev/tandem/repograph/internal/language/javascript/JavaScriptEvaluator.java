package dev.tandem.repograph.internal.language.javascript;

import static dev.tandem.repograph.internal.language.script.ScriptValue.Blank.UNKNOWN;
import static dev.tandem.repograph.internal.language.script.ScriptValue.Foreign.OUTSIDE;

import dev.tandem.repograph.Confidence;
import dev.tandem.repograph.SymbolKind;
import dev.tandem.repograph.internal.language.resolve.NameIn;
import dev.tandem.repograph.internal.language.resolve.Project;
import dev.tandem.repograph.internal.language.script.Generics;
import dev.tandem.repograph.internal.language.script.ScriptEvaluator;
import dev.tandem.repograph.internal.language.script.ScriptTerms;
import dev.tandem.repograph.internal.language.script.ScriptValue;
import dev.tandem.repograph.internal.language.script.ScriptValue.Foreign;
import dev.tandem.repograph.internal.language.script.ScriptValue.Instance;
import dev.tandem.repograph.internal.language.script.ScriptValue.Merged;
import dev.tandem.repograph.internal.language.script.ScriptValue.SourceModule;
import dev.tandem.repograph.internal.language.script.ScriptValue.Symbol;
import dev.tandem.repograph.internal.language.script.ScriptValue.TypeVariable;
import dev.tandem.repograph.internal.language.script.ScriptValue.Union;
import dev.tandem.repograph.internal.language.script.ScriptValues;
import dev.tandem.repograph.internal.language.script.Wildcards;
import dev.tandem.repograph.internal.language.uses.Entry;
import dev.tandem.repograph.internal.language.uses.EntryKind;
import dev.tandem.repograph.internal.language.uses.Flags;
import dev.tandem.repograph.internal.language.uses.Op;
import dev.tandem.repograph.internal.language.uses.Scope;
import dev.tandem.repograph.internal.language.uses.ScopeKind;
import dev.tandem.repograph.internal.language.uses.Term;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;

/** The rules of JavaScript and TypeScript for names, modules, members and calls. */
final class JavaScriptEvaluator extends ScriptEvaluator {

    private final Project project;
    private final ModuleResolver modules;
    private final Globals globals;
    private final JsLibrary library = new JsLibrary(this);
    private final Map<Scope, List<ScriptValue>> reexportedModules = new HashMap<>();

    JavaScriptEvaluator(Project project, ModuleResolver modules, Globals globals) {
        this.project = project;
        this.modules = modules;
        this.globals = globals;
    }

    @Override
    protected ScriptValue name(Term term) {
        String name = term.name();
        boolean wantsType = term.op() == Op.TYPE_NAME;
        for (Scope scope = term.scope(); scope != null; scope = scope.parent()) {
            if (wantsType && !terms(scope, name, EntryKind.TYPE_PARAMETER).isEmpty()) {
                return new TypeVariable(scope, name);
            }
            if (scope.kind() == ScopeKind.TYPE) {
                continue;
            }
            List<Scope> definitions = definitions(scope, name);
            if (wantsType ? hasType(definitions) : !definitions.isEmpty()) {
                ScriptValue found = symbols(definitions);
                return wantsType ? only(found, true) : found;
            }
            List<Term> bound = terms(scope, name, EntryKind.IMPORT);
            if (bound.isEmpty() && !wantsType) {
                bound = terms(scope, name, EntryKind.VARIABLE);
            }
            if (!bound.isEmpty()) {
                return wantsType ? only(anyOf(bound), true) : anyOf(bound);
            }
        }
        ScriptValue method = ofComponent(term);
        return method != UNKNOWN ? method : globals.find(name, term.file());
    }

    /** A Vue template sees the methods and computed properties of its component by their bare names. */
    private ScriptValue ofComponent(Term name) {
        if (name.scope().definitionAround() >= 0
                || !project.sources().language(name.file()).equals("vue")) {
            return UNKNOWN;
        }
        return name.scope().uses().definitionsNamed(name.name()).stream()
                .filter(each -> each.is(SymbolKind.METHOD))
                .findFirst()
                .map(each -> ScriptValues.atMost(Confidence.INFERRED, new Symbol(each)))
                .orElse(UNKNOWN);
    }

    private static boolean hasType(List<Scope> definitions) {
        for (Scope each : definitions) {
            if (isType(each)) {
                return true;
            }
        }
        return false;
    }

    private static boolean isType(Scope definition) {
        return definition.kind() == ScopeKind.TYPE || definition.is(SymbolKind.TYPE_ALIAS);
    }

    /** A type and a value may share a name. Where they do, this keeps the one that is meant. */
    private static ScriptValue only(ScriptValue value, boolean types) {
        if (!(value instanceof Merged merged)) {
            return value;
        }
        List<ScriptValue> meant = merged.parts().stream()
                .filter(part -> !(part instanceof Symbol symbol) || isType(symbol.scope()) == types)
                .toList();
        return meant.isEmpty() ? value : ScriptValues.merged(meant);
    }

    /** Declarations that share a name merge, values first. An implementation stands for its overloads. */
    private static ScriptValue symbols(List<Scope> definitions) {
        if (definitions.size() == 1) {
            return new Symbol(definitions.get(0));
        }
        boolean implemented =
                definitions.stream().anyMatch(each -> each.kind() == ScopeKind.FUNCTION && !each.has(Flags.ABSTRACT));
        return ScriptValues.merged(definitions.stream()
                .filter(each -> !implemented || !each.has(Flags.ABSTRACT))
                .sorted(Comparator.comparing(each -> each.is(SymbolKind.INTERFACE) || each.is(SymbolKind.TYPE_ALIAS)))
                .<ScriptValue>map(Symbol::new)
                .toList());
    }

    @Override
    protected ScriptValue module(Term term) {
        return modules.resolve(term.file(), term.name())
                .filter(found -> project.contains(found.file()))
                .map(ScriptEvaluator::moduleAt)
                .orElse(OUTSIDE);
    }

    @Override
    protected ScriptValue ownMember(Scope type, String name, boolean ofType) {
        boolean isClass = type.is(SymbolKind.CLASS);
        if (type.kind() == ScopeKind.TYPE || type.kind() == ScopeKind.NAMESPACE) {
            List<Scope> members = new ArrayList<>(definitions(type, name));
            members.removeIf(member -> isClass && member.has(Flags.STATIC) != ofType);
            if (!members.isEmpty()) {
                return symbols(members);
            }
        }
        // An assignment adds to a function or class itself, or through its prototype to its instances.
        boolean constructs = isClass || type.kind() == ScopeKind.FUNCTION;
        boolean viaPrototype = constructs && !ofType && !name.equals(JsTerms.INDEX_SIGNATURE);
        return name.isEmpty() ? UNKNOWN : anyOf(terms(type, name, viaPrototype ? EntryKind.SPECIAL : EntryKind.EXPORT));
    }

    @Override
    protected ScriptValue missingMember(ScriptValue receiver, String name, ScriptValue fromForeignSupertype) {
        if (receiver instanceof Symbol function && function.scope().kind() == ScopeKind.FUNCTION) {
            return switch (name) {
                case "call", "apply" -> function;
                case "bind" -> Foreign.of(JsTerms.RECEIVER, function);
                default -> fromForeignSupertype;
            };
        }
        boolean mayBeKey = receiver instanceof Instance && !name.equals(JsTerms.INDEX_SIGNATURE);
        return mayBeKey && fromForeignSupertype == UNKNOWN && !name.equals(JsTerms.CALL_SIGNATURE)
                ? member(receiver, JsTerms.INDEX_SIGNATURE)
                : fromForeignSupertype;
    }

    @Override
    protected ScriptValue otherMember(ScriptValue receiver, String name) {
        if (receiver instanceof SourceModule module) {
            return once(new NameIn(module.file(), name), () -> export(module, name));
        }
        return receiver instanceof Foreign foreign ? library.member(foreign, name) : OUTSIDE;
    }

    private ScriptValue export(SourceModule module, String name) {
        Scope scope = project.uses(module.file()).fileScope();
        ScriptValue found = ownExport(scope, name);
        if (found != UNKNOWN) {
            return found;
        }
        ScriptValue whole = ownExport(scope, JsTerms.WHOLE_MODULE);
        if (name.equals(JsTerms.DEFAULT)) {
            return whole != UNKNOWN ? whole : module;
        }
        found = whole != UNKNOWN
                ? member(content(whole), name)
                : Wildcards.search(project, scope, this::reexportedBy, other -> ownExport(other, name));
        // A declaration file exports what it declares without saying so.
        if (found == UNKNOWN && Globals.isDeclarationFile(project.sources().path(module.file()))) {
            found = symbols(definitions(scope, name));
        }
        return found != UNKNOWN ? found : OUTSIDE;
    }

    private ScriptValue ownExport(Scope module, String name) {
        return anyOf(terms(module, name, EntryKind.EXPORT));
    }

    private List<ScriptValue> reexportedBy(Scope module) {
        return reexportedModules.computeIfAbsent(
                module, unused -> ScriptValues.each(module.terms(EntryKind.WILDCARD_EXPORT), this::module));
    }

    @Override
    protected ScriptValue adjustResult(Scope scope, ScriptValue written) {
        if (scope.has(JsTerms.ASYNC)) {
            return Foreign.of(JsLibrary.PROMISE, JsLibrary.awaited(written));
        }
        boolean gainsMembers = scope.is(SymbolKind.CONSTANT) && scope.binds(EntryKind.EXPORT);
        return gainsMembers ? ScriptValues.merged(List.of(new Instance(scope), written)) : written;
    }

    @Override
    protected ScriptValue callee(ScriptValue called) {
        return ScriptValues.map(called, plain -> plain instanceof SourceModule module ? wholeModule(module) : plain);
    }

    private ScriptValue wholeModule(SourceModule module) {
        return ownExport(project.uses(module.file()).fileScope(), JsTerms.WHOLE_MODULE);
    }

    /** Applies a step to the functions that calling a plain value would run. */
    private ScriptValue functions(ScriptValue callee, UnaryOperator<ScriptValue> step) {
        ScriptValue found = callee;
        if (callee instanceof SourceModule module) {
            found = content(wholeModule(module));
        } else if (callee instanceof Instance) {
            found = member(callee, JsTerms.CALL_SIGNATURE);
        }
        return ScriptValues.map(found, step);
    }

    @Override
    protected ScriptValue call(ScriptValue callee, Term call) {
        return functions(callee, function -> {
            if (function instanceof Foreign foreign) {
                return foreign.name().equals(JsTerms.RECEIVER) ? foreign.argument(0) : library.call(foreign, call);
            }
            return function instanceof Symbol symbol ? returned(inferred(symbol, symbol, call)) : UNKNOWN;
        });
    }

    @Override
    protected ScriptValue construct(ScriptValue type, Term call) {
        if (type instanceof Instance) {
            return call(type, call);
        }
        return functions(type, made -> {
            if (made instanceof Foreign foreign) {
                return library.construct(foreign, call);
            }
            if (made instanceof Symbol symbol && symbol.scope().has(Flags.ABSTRACT)) {
                return returned(symbol);
            }
            return made instanceof Symbol symbol
                    ? instance(inferred(symbol, ownConstructor(symbol.scope()), call))
                    : UNKNOWN;
        });
    }

    /** The generic symbol, with the type arguments that follow from what the function is given. */
    private Symbol inferred(Symbol generic, ScriptValue function, Term call) {
        if (call.size() == 1 || !generic.scope().binds(EntryKind.TYPE_PARAMETER)) {
            return generic;
        }
        Map<TypeVariable, ScriptValue> bindings = new HashMap<>(generic.bindings());
        for (int i = 0; i < call.size() - 1; i++) {
            ScriptValue declared = parameter(function, i);
            ScriptValue given = argument(call, i);
            if (declared instanceof Symbol) {
                Generics.infer(returned(declared), returned(given), bindings);
            } else {
                Generics.infer(declared, given, bindings);
            }
        }
        return new Symbol(generic.scope(), bindings);
    }

    ScriptValue argument(Term call, int index) {
        return index + 1 < call.size() ? valueOf(call.operand(index + 1)) : UNKNOWN;
    }

    ScriptValue returned(ScriptValue function) {
        return ScriptValues.map(
                function,
                plain -> plain instanceof Symbol symbol
                        ? Generics.substitute(result(symbol.scope()), symbol.bindings())
                        : OUTSIDE);
    }

    ScriptValue instanceOf(ScriptValue type) {
        return ScriptValues.map(type, this::instance);
    }

    ScriptValue elementsOf(ScriptValue iterable) {
        return mapObject(iterable, this::each);
    }

    ScriptValue indexed(ScriptValue container) {
        return mapObject(container, this::element);
    }

    ScriptValue parameter(ScriptValue callee, int index) {
        return declaredBy(callee, function -> {
            if (function instanceof Symbol type && type.scope().kind() == ScopeKind.TYPE) {
                ScriptValue constructor = member(instance(type), JsTerms.CONSTRUCTOR);
                return ScriptValues.map(
                        constructor, found -> found instanceof Symbol symbol ? parameterOf(symbol, index) : UNKNOWN);
            }
            if (function instanceof Foreign foreign) {
                return library.parameter(foreign, index);
            }
            return function instanceof Symbol symbol ? parameterOf(symbol, index) : UNKNOWN;
        });
    }

    /** A function that is written where a union is expected can match only the union's function types. */
    private ScriptValue declaredBy(ScriptValue callee, UnaryOperator<ScriptValue> step) {
        ScriptValue found = mapObject(callee, plain -> functions(plain, step));
        return found instanceof Union union
                ? ScriptValues.union(union.choices().stream()
                        .filter(choice -> choice != UNKNOWN)
                        .toList())
                : found;
    }

    private ScriptValue parameterOf(Symbol function, int index) {
        int position = 0;
        for (Entry entry : function.scope().entries("")) {
            if (entry.kind() == EntryKind.REST_PARAMETER
                    || (entry.kind() == EntryKind.PARAMETER && position++ == index)) {
                ScriptValue declared = Generics.substitute(valueOf(entry.term()), function.bindings());
                return entry.kind() == EntryKind.REST_PARAMETER ? elementsOf(declared) : declared;
            }
        }
        return UNKNOWN;
    }

    @Override
    protected ScriptValue special(Term term) {
        return switch (term.name()) {
            case JsTerms.MERGED -> ScriptValues.merged(ScriptValues.each(term.operands(0), this::valueOf));
            case JsTerms.AWAITED -> JsLibrary.awaited(valueOf(term.operand(0)));
            case JsTerms.TYPE_OF -> content(only(evaluate(term.operand(0)), false));
            case JsTerms.PARAMETER -> parameter(valueOf(term.operand(0)), ScriptTerms.index(term));
            case JsTerms.LONE_CALLBACK -> {
                ScriptValue callee = valueOf(term.operand(0));
                yield callee.equals(OUTSIDE) && isImported(term.operand(0))
                        ? JsLibrary.callbackOfLibrary()
                        : parameter(callee, ScriptTerms.index(term));
            }
            case JsTerms.RECEIVER ->
                declaredBy(
                        valueOf(term.operand(0)),
                        function -> function instanceof Symbol symbol
                                ? Generics.substitute(
                                        valuesOf(terms(symbol.scope(), JsTerms.THIS, EntryKind.SPECIAL)),
                                        symbol.bindings())
                                : UNKNOWN);
            default -> super.special(term);
        };
    }

    /** Whether a chain of members and calls starts at an import, and nothing of the repository's is passed along it. */
    private static boolean isImported(Term chain) {
        return switch (chain.op()) {
            case MEMBER, CALL, NEW -> chain.size() == 1 && isImported(chain.operand(0));
            case NAME ->
                !terms(chain.scope().uses().fileScope(), chain.name(), EntryKind.IMPORT)
                        .isEmpty();
            default -> chain.op() == Op.MODULE;
        };
    }

    @Override
    protected ScriptValue foreignGeneric(Foreign type) {
        return library.type(type);
    }

    @Override
    protected ScriptValue element(ScriptValue container) {
        if (container instanceof Instance) {
            return member(container, JsTerms.INDEX_SIGNATURE);
        }
        return container instanceof Foreign record && record.name().equals(JsLibrary.RECORD)
                ? record.argument(1)
                : super.element(container);
    }

    @Override
    protected ScriptValue each(ScriptValue iterable) {
        return iterable instanceof Foreign map && map.name().equals(ScriptTerms.MAP)
                ? Foreign.of(ScriptTerms.TUPLE, map.argument(0), map.argument(1))
                : element(iterable);
    }

    @Override
    protected String constructorName() {
        return JsTerms.CONSTRUCTOR;
    }
}
