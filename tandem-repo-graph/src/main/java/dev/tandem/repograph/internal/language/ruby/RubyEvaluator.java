package dev.tandem.repograph.internal.language.ruby;

import static dev.tandem.repograph.internal.language.script.ScriptValue.Blank.UNKNOWN;
import static dev.tandem.repograph.internal.language.script.ScriptValue.Foreign.OUTSIDE;

import dev.tandem.repograph.SymbolKind;
import dev.tandem.repograph.internal.language.resolve.NameIn;
import dev.tandem.repograph.internal.language.script.ScriptEvaluator;
import dev.tandem.repograph.internal.language.script.ScriptValue;
import dev.tandem.repograph.internal.language.script.ScriptValue.Blank;
import dev.tandem.repograph.internal.language.script.ScriptValue.Foreign;
import dev.tandem.repograph.internal.language.script.ScriptValue.Namespace;
import dev.tandem.repograph.internal.language.script.ScriptValue.Symbol;
import dev.tandem.repograph.internal.language.script.ScriptValues;
import dev.tandem.repograph.internal.language.uses.EntryKind;
import dev.tandem.repograph.internal.language.uses.Flags;
import dev.tandem.repograph.internal.language.uses.Op;
import dev.tandem.repograph.internal.language.uses.Scope;
import dev.tandem.repograph.internal.language.uses.Term;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Predicate;

/** Ruby's rules for constants and methods. */
final class RubyEvaluator extends ScriptEvaluator {
    static final String CONSTRUCTOR = "initialize";
    /** The entries for the modules whose methods a type has itself, through {@code extend}. */
    static final String EXTENDED = "extend";

    private final Constants constants;
    private final int user;

    RubyEvaluator(Constants constants, int user) {
        this.constants = constants;
        this.user = user;
    }

    /** A constant is looked for in the modules around it, then in the innermost one's ancestors, then at the top. */
    @Override
    protected ScriptValue name(Term term) {
        Scope innermost = null;
        for (Scope scope = term.scope(); scope != null; scope = scope.parent()) {
            if (Constants.isType(scope) && scope.isDefinition()) {
                ScriptValue found = constants.find(scope.definition().qualifiedName(), term.name(), term.file());
                if (found != UNKNOWN) {
                    return found;
                }
                innermost = innermost == null ? scope : innermost;
            }
        }
        if (innermost != null && term.op() == Op.TYPE_NAME) {
            ScriptValue inherited = inherited(new Symbol(innermost), term.name());
            if (!(inherited instanceof Blank) && !(inherited instanceof Foreign)) {
                return inherited;
            }
        }
        ScriptValue topLevel = constants.find("", term.name(), term.file());
        return topLevel != UNKNOWN ? topLevel : OUTSIDE;
    }

    @Override
    protected ScriptValue module(Term term) {
        return new Namespace("", term.file());
    }

    @Override
    protected ScriptValue ownMember(Scope type, String name, boolean ofType) {
        if (name.isEmpty() || !type.isDefinition()) {
            return UNKNOWN;
        }
        if (name.startsWith("@")) {
            return valuesOf(inEveryPart(type, name, EntryKind.VARIABLE));
        }
        if (Character.isUpperCase(name.charAt(0))) {
            return constants.find(type.definition().qualifiedName(), name, user);
        }
        ScriptValue found = method(type, name, ofType, member -> true);
        if (found == UNKNOWN && name.endsWith("=")) {
            found = method(type, name.substring(0, name.length() - 1), ofType, member -> member.is(SymbolKind.FIELD));
        }
        return found == UNKNOWN && ofType ? once(new NameIn(type, name), () -> extended(type, name)) : found;
    }

    private ScriptValue method(Scope type, String name, boolean ofType, Predicate<Scope> wanted) {
        List<Scope> namesakes = constants.members(type, name);
        if (namesakes.isEmpty()) {
            return UNKNOWN;
        }
        List<Scope> methods = namesakes.stream()
                .filter(member -> member.has(Flags.STATIC) == ofType && wanted.test(member))
                .toList();
        return constants.choose(methods, type.file());
    }

    private ScriptValue extended(Scope type, String name) {
        List<ScriptValue> found = ScriptValues.each(
                inEveryPart(type, EXTENDED, EntryKind.SPECIAL),
                module -> member(ScriptValues.map(evaluate(module), this::instance), name));
        // A concern hands the methods of this module to the class that includes it.
        ScriptValue classMethods = constants.find(type.definition().qualifiedName(), "ClassMethods", user);
        if (classMethods != UNKNOWN) {
            found.add(member(ScriptValues.map(classMethods, this::instance), name));
        }
        Collections.reverse(found);
        return ScriptValues.merged(
                found.stream().filter(each -> !(each instanceof Foreign)).toList());
    }

    private List<Term> inEveryPart(Scope type, String name, EntryKind role) {
        return constants.parts(type).stream()
                .flatMap(part -> terms(part, name, role).stream())
                .toList();
    }

    /** The module that was included last comes first, and the superclass last. */
    @Override
    protected List<ScriptValue> supertypes(Scope type) {
        List<ScriptValue> all = new ArrayList<>();
        constants.parts(type).forEach(part -> all.addAll(super.supertypes(part)));
        Collections.reverse(all);
        return all;
    }

    @Override
    protected ScriptValue otherMember(ScriptValue receiver, String name) {
        if (receiver instanceof Namespace top) {
            ScriptValue found = constants.find("", name, top.seenFrom());
            // Outside any class, most calls are to a library, in a block that it runs against an object of its own.
            return found != UNKNOWN ? found : OUTSIDE;
        }
        return OUTSIDE;
    }

    @Override
    protected ScriptValue missingMember(ScriptValue receiver, String name, ScriptValue fromForeignSupertype) {
        return name.startsWith("@") ? UNKNOWN : fromForeignSupertype;
    }

    /** Reading an attribute is a call too, so it is the attribute that is called, and not what it holds. */
    @Override
    protected ScriptValue resultOfCall(Term call) {
        return ScriptValues.map(
                evaluate(call.operand(0)),
                method -> method instanceof Symbol symbol ? result(symbol.scope()) : OUTSIDE);
    }

    /** A class is an object too, as in {@code Settings[:name]}. */
    @Override
    protected ScriptValue operator(ScriptValue operand, String method) {
        return operand instanceof Foreign ? UNKNOWN : member(operand, method);
    }

    @Override
    protected String constructorName() {
        return CONSTRUCTOR;
    }
}
