package dev.tandem.repograph.internal.language.javascript;

import static dev.tandem.repograph.internal.language.script.Value.Blank.UNKNOWN;
import static dev.tandem.repograph.internal.language.script.Value.Foreign.OUTSIDE;

import dev.tandem.repograph.SymbolKind;
import dev.tandem.repograph.internal.language.NameIn;
import dev.tandem.repograph.internal.language.Project;
import dev.tandem.repograph.internal.language.script.Evaluator;
import dev.tandem.repograph.internal.language.script.Forms;
import dev.tandem.repograph.internal.language.script.Generics;
import dev.tandem.repograph.internal.language.script.Value;
import dev.tandem.repograph.internal.language.script.Value.Foreign;
import dev.tandem.repograph.internal.language.script.Value.Instance;
import dev.tandem.repograph.internal.language.script.Value.Merged;
import dev.tandem.repograph.internal.language.script.Value.SourceModule;
import dev.tandem.repograph.internal.language.script.Value.Symbol;
import dev.tandem.repograph.internal.language.script.Value.TypeVariable;
import dev.tandem.repograph.internal.language.script.Value.Union;
import dev.tandem.repograph.internal.language.script.Values;
import dev.tandem.repograph.internal.language.script.Wildcards;
import dev.tandem.repograph.internal.language.uses.Entry;
import dev.tandem.repograph.internal.language.uses.Flags;
import dev.tandem.repograph.internal.language.uses.Op;
import dev.tandem.repograph.internal.language.uses.Role;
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
final class JavaScriptEvaluator extends Evaluator {

    private final Project project;
    private final ModuleResolver modules;
    private final Globals globals;
    private final Library library = new Library(this);
    private final Map<Scope, List<Value>> reexportedModules = new HashMap<>();

    JavaScriptEvaluator(Project project, ModuleResolver modules, Globals globals) {
        this.project = project;
        this.modules = modules;
        this.globals = globals;
    }

    @Override
    protected Value name(Term term) {
        String name = term.name();
        boolean wantsType = term.op() == Op.TYPE_NAME;
        for (Scope scope = term.scope(); scope != null; scope = scope.parent()) {
            if (wantsType && !terms(scope, name, Role.TYPE_PARAMETER).isEmpty()) {
                return new TypeVariable(scope, name);
            }
            if (scope.kind() == ScopeKind.TYPE) {
                continue;
            }
            List<Scope> definitions = definitions(scope, name);
            if (wantsType ? hasType(definitions) : !definitions.isEmpty()) {
                Value found = symbols(definitions);
                return wantsType ? only(found, true) : found;
            }
            List<Term> bound = terms(scope, name, Role.IMPORT);
            if (bound.isEmpty() && !wantsType) {
                bound = terms(scope, name, Role.VARIABLE);
            }
            if (!bound.isEmpty()) {
                return wantsType ? only(anyOf(bound), true) : anyOf(bound);
            }
        }
        return globals.find(name, term.file());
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
    private static Value only(Value value, boolean types) {
        if (!(value instanceof Merged merged)) {
            return value;
        }
        List<Value> meant = merged.parts().stream()
                .filter(part -> !(part instanceof Symbol symbol) || isType(symbol.scope()) == types)
                .toList();
        return meant.isEmpty() ? value : Values.merged(meant);
    }

    /** Declarations that share a name merge, values first. An implementation stands for its overloads. */
    private static Value symbols(List<Scope> definitions) {
        if (definitions.size() == 1) {
            return new Symbol(definitions.get(0));
        }
        boolean implemented =
                definitions.stream().anyMatch(each -> each.kind() == ScopeKind.FUNCTION && !each.has(Flags.ABSTRACT));
        return Values.merged(definitions.stream()
                .filter(each -> !implemented || !each.has(Flags.ABSTRACT))
                .sorted(Comparator.comparing(each -> each.is(SymbolKind.INTERFACE) || each.is(SymbolKind.TYPE_ALIAS)))
                .<Value>map(Symbol::new)
                .toList());
    }

    @Override
    protected Value module(Term term) {
        return modules.resolve(term.file(), term.name())
                .filter(found -> project.contains(found.file()))
                .map(Evaluator::moduleAt)
                .orElse(OUTSIDE);
    }

    @Override
    protected Value ownMember(Scope type, String name, boolean ofType) {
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
        boolean viaPrototype = constructs && !ofType && !name.equals(JsForms.INDEX_SIGNATURE);
        return name.isEmpty() ? UNKNOWN : anyOf(terms(type, name, viaPrototype ? Role.SPECIAL : Role.EXPORT));
    }

    @Override
    protected Value missingMember(Value receiver, String name, Value fromForeignSupertype) {
        if (receiver instanceof Symbol function && function.scope().kind() == ScopeKind.FUNCTION) {
            return switch (name) {
                case "call", "apply" -> function;
                case "bind" -> Foreign.of(JsForms.RECEIVER, function);
                default -> fromForeignSupertype;
            };
        }
        boolean mayBeKey = receiver instanceof Instance && !name.equals(JsForms.INDEX_SIGNATURE);
        return mayBeKey && fromForeignSupertype == UNKNOWN && !name.equals(JsForms.CALL_SIGNATURE)
                ? member(receiver, JsForms.INDEX_SIGNATURE)
                : fromForeignSupertype;
    }

    @Override
    protected Value otherMember(Value receiver, String name) {
        if (receiver instanceof SourceModule module) {
            return once(new NameIn(module.file(), name), () -> export(module, name));
        }
        return receiver instanceof Foreign foreign ? library.member(foreign, name) : OUTSIDE;
    }

    private Value export(SourceModule module, String name) {
        Scope scope = project.uses(module.file()).fileScope();
        Value found = ownExport(scope, name);
        if (found != UNKNOWN) {
            return found;
        }
        Value whole = ownExport(scope, JsForms.WHOLE_MODULE);
        if (name.equals(JsForms.DEFAULT)) {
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

    private Value ownExport(Scope module, String name) {
        return anyOf(terms(module, name, Role.EXPORT));
    }

    private List<Value> reexportedBy(Scope module) {
        return reexportedModules.computeIfAbsent(
                module, unused -> Values.each(module.terms(Role.WILDCARD_EXPORT), this::module));
    }

    @Override
    protected Value adjustResult(Scope scope, Value written) {
        if (scope.has(JsForms.ASYNC)) {
            return Foreign.of(Library.PROMISE, Library.awaited(written));
        }
        boolean gainsMembers = scope.is(SymbolKind.CONSTANT) && scope.binds(Role.EXPORT);
        return gainsMembers ? Values.merged(List.of(new Instance(scope), written)) : written;
    }

    @Override
    protected Value callee(Value called) {
        return Values.map(called, plain -> plain instanceof SourceModule module ? wholeModule(module) : plain);
    }

    private Value wholeModule(SourceModule module) {
        return ownExport(project.uses(module.file()).fileScope(), JsForms.WHOLE_MODULE);
    }

    /** Applies a step to the functions that calling a plain value would run. */
    private Value functions(Value callee, UnaryOperator<Value> step) {
        Value found = callee;
        if (callee instanceof SourceModule module) {
            found = content(wholeModule(module));
        } else if (callee instanceof Instance) {
            found = member(callee, JsForms.CALL_SIGNATURE);
        }
        return Values.map(found, step);
    }

    @Override
    protected Value call(Value callee, Term call) {
        return functions(callee, function -> {
            if (function instanceof Foreign foreign) {
                return foreign.name().equals(JsForms.RECEIVER) ? foreign.argument(0) : library.call(foreign, call);
            }
            return function instanceof Symbol symbol ? returned(inferred(symbol, symbol, call)) : UNKNOWN;
        });
    }

    @Override
    protected Value construct(Value type, Term call) {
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
    private Symbol inferred(Symbol generic, Value function, Term call) {
        if (call.size() == 1 || !generic.scope().binds(Role.TYPE_PARAMETER)) {
            return generic;
        }
        Map<TypeVariable, Value> bindings = new HashMap<>(generic.bindings());
        for (int i = 0; i < call.size() - 1; i++) {
            Value declared = parameter(function, i);
            Value given = argument(call, i);
            if (declared instanceof Symbol) {
                Generics.infer(returned(declared), returned(given), bindings);
            } else {
                Generics.infer(declared, given, bindings);
            }
        }
        return new Symbol(generic.scope(), bindings);
    }

    Value argument(Term call, int index) {
        return index + 1 < call.size() ? valueOf(call.operand(index + 1)) : UNKNOWN;
    }

    Value returned(Value function) {
        return Values.map(
                function,
                plain -> plain instanceof Symbol symbol
                        ? Generics.substitute(result(symbol.scope()), symbol.bindings())
                        : OUTSIDE);
    }

    Value instanceOf(Value type) {
        return Values.map(type, this::instance);
    }

    Value elementsOf(Value iterable) {
        return mapObject(iterable, this::each);
    }

    Value indexed(Value container) {
        return mapObject(container, this::element);
    }

    Value parameter(Value callee, int index) {
        return declaredBy(callee, function -> {
            if (function instanceof Symbol type && type.scope().kind() == ScopeKind.TYPE) {
                Value constructor = member(instance(type), JsForms.CONSTRUCTOR);
                return Values.map(
                        constructor, found -> found instanceof Symbol symbol ? parameterOf(symbol, index) : UNKNOWN);
            }
            if (function instanceof Foreign foreign) {
                return library.parameter(foreign, index);
            }
            return function instanceof Symbol symbol ? parameterOf(symbol, index) : UNKNOWN;
        });
    }

    /** Of a value that is a function or something else, a function written in its place can only be the function. */
    private Value declaredBy(Value callee, UnaryOperator<Value> step) {
        Value found = mapObject(callee, plain -> functions(plain, step));
        return found instanceof Union union
                ? Values.union(union.choices().stream()
                        .filter(choice -> choice != UNKNOWN)
                        .toList())
                : found;
    }

    private Value parameterOf(Symbol function, int index) {
        int position = 0;
        for (Entry entry : function.scope().entries("")) {
            if (entry.role() == Role.REST_PARAMETER || (entry.role() == Role.PARAMETER && position++ == index)) {
                Value declared = Generics.substitute(valueOf(entry.term()), function.bindings());
                return entry.role() == Role.REST_PARAMETER ? elementsOf(declared) : declared;
            }
        }
        return UNKNOWN;
    }

    @Override
    protected Value special(Term term) {
        return switch (term.name()) {
            case JsForms.MERGED -> Values.merged(Values.each(term.operands(0), this::valueOf));
            case JsForms.AWAITED -> Library.awaited(valueOf(term.operand(0)));
            case JsForms.TYPE_OF -> content(only(evaluate(term.operand(0)), false));
            case JsForms.PARAMETER -> parameter(valueOf(term.operand(0)), Forms.index(term));
            case JsForms.RECEIVER ->
                declaredBy(
                        valueOf(term.operand(0)),
                        function -> function instanceof Symbol symbol
                                ? Generics.substitute(
                                        valuesOf(terms(symbol.scope(), JsForms.THIS, Role.SPECIAL)), symbol.bindings())
                                : UNKNOWN);
            default -> super.special(term);
        };
    }

    @Override
    protected Value foreignGeneric(Foreign type) {
        return library.type(type);
    }

    @Override
    protected Value element(Value container) {
        if (container instanceof Instance) {
            return member(container, JsForms.INDEX_SIGNATURE);
        }
        return container instanceof Foreign record && record.name().equals(Library.RECORD)
                ? record.argument(1)
                : super.element(container);
    }

    @Override
    protected Value each(Value iterable) {
        return iterable instanceof Foreign map && map.name().equals(Forms.MAP)
                ? Foreign.of(Forms.TUPLE, map.argument(0), map.argument(1))
                : element(iterable);
    }

    @Override
    protected String constructorName() {
        return JsForms.CONSTRUCTOR;
    }
}
