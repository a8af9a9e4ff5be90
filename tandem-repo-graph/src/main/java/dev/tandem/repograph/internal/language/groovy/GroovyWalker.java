package dev.tandem.repograph.internal.language.groovy;

import static dev.tandem.repograph.internal.language.groovy.GroovyTokens.BRACES;
import static dev.tandem.repograph.internal.language.groovy.GroovyTokens.BRACKETS;
import static dev.tandem.repograph.internal.language.groovy.GroovyTokens.NUMBER;
import static dev.tandem.repograph.internal.language.groovy.GroovyTokens.PARENTHESES;
import static dev.tandem.repograph.internal.language.groovy.GroovyTokens.STRING;
import static dev.tandem.repograph.internal.language.groovy.GroovyTokens.SYMBOL;
import static dev.tandem.repograph.internal.language.groovy.GroovyTokens.WORD;
import static dev.tandem.repograph.internal.language.groovy.GroovyTokens.is;

import dev.tandem.repograph.internal.language.base.FactsBuilder;
import dev.tandem.repograph.internal.language.base.NameSet;
import dev.tandem.repograph.internal.language.base.Walker;
import dev.tandem.repograph.internal.language.jvm.facts.JvmTerms;
import dev.tandem.repograph.internal.language.jvm.facts.SharedTerms;
import dev.tandem.repograph.internal.language.uses.Expr;
import dev.tandem.repograph.internal.language.uses.Op;
import dev.tandem.repograph.internal.syntax.Node;
import dev.tandem.repograph.internal.text.DottedNames;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** Reads Groovy's chains of names and calls, such as {@code new Cart().total(2)}, from {@link GroovyTokens}. */
public final class GroovyWalker extends Walker {
    private static final Set<String> KEYWORDS = NameSet.of("""
            as assert break case catch continue default do else extends false finally for if implements in instanceof new
            null return super switch synchronized this throw throws true try while
            """);
    private static final Set<String> DOTS = NameSet.of(". ?. *. .@");

    /** Spock's ways to make an instance of the class that they are given. */
    private static final Set<String> MOCKS = NameSet.of("Mock Stub Spy GroovyMock GroovyStub GroovySpy");

    /** The arguments of a call without parentheses are counted among so many tokens. */
    private static final int MAX_COMMAND_TOKENS = 64;

    /** A value, and the token after it. */
    record Chain(Expr value, Node after) {}

    private final SharedTerms mentions;
    private final GroovyDeclarations declarations;
    private boolean inClosure;

    public GroovyWalker(FactsBuilder facts) {
        super(facts);
        mentions = new SharedTerms(facts);
        declarations = new GroovyDeclarations(this, mentions);
    }

    static boolean isName(Node token) {
        return token.is(WORD) && !KEYWORDS.contains(token.text());
    }

    /** The first token of each item in a list with commas. Those between type arguments do not count. */
    static List<Node> items(Node list) {
        List<Node> firsts = new ArrayList<>();
        boolean starts = true;
        for (Node at = list.first(); at.exists(); ) {
            if (starts) {
                firsts.add(at);
            }
            starts = is(at, ",");
            Node afterType = GroovyDeclarations.afterType(at);
            at = afterType.equals(at) ? at.next() : afterType;
        }
        return firsts;
    }

    /** Whether the tokens being read are inside brackets, where nothing is a member of the class around them. */
    boolean isInClosure() {
        return inClosure;
    }

    @Override
    public void visitFile(Node root) {
        members(root.first());
    }

    /** Reads the tokens of a file or a class's body, from this one on. */
    void members(Node first) {
        boolean outer = inClosure;
        inClosure = false;
        statements(first, Node.NONE);
        inClosure = outer;
    }

    /** Reads what is inside a pair of brackets or a string. The variables of a loop's head outlive its parentheses. */
    @Override
    public Expr visit(Node group) {
        boolean outer = inClosure;
        inClosure = true;
        if (group.is(BRACES)) {
            facts.openLocals();
            statements(afterClosureParameters(group.first()), Node.NONE);
            facts.close();
        } else {
            statements(group.first(), Node.NONE);
        }
        inClosure = outer;
        return Expr.UNKNOWN;
    }

    /** Declares parameters that have no types. Those with types read like any variable. */
    private Node afterClosureParameters(Node first) {
        List<Node> names = new ArrayList<>();
        for (Node at = first; isName(at); at = at.next().next()) {
            names.add(at);
            if (is(at.next(), "->")) {
                names.forEach(name -> facts.local(name.text(), Expr.UNKNOWN));
                return at.next().next();
            }
            if (!is(at.next(), ",")) {
                break;
            }
        }
        return first;
    }

    /** Reads up to the limit, and gives the value if all of that is one chain. */
    private Expr statements(Node first, Node limit) {
        Expr value = Expr.UNKNOWN;
        for (Node at = first; at.exists() && !(limit.exists() && at.startByte() >= limit.startByte()); ) {
            Node after = declarations.read(at);
            Chain chain = after.equals(at) ? chain(at) : new Chain(Expr.UNKNOWN, after);
            value = at.equals(first) ? chain.value() : is(at, ",") ? value : Expr.UNKNOWN;
            at = chain.after();
        }
        return value;
    }

    /** Reads at least one token. */
    Chain chain(Node first) {
        Chain chain = start(first);
        while (!first.is(SYMBOL)) {
            Node next = chain.after();
            Node name = next.next();
            if (next.is(SYMBOL) && DOTS.contains(next.text()) && name.is(WORD)) {
                chain = is(name, "class")
                        ? new Chain(Expr.UNKNOWN, name.next())
                        : use(name, select(chain.value(), name));
            } else if (next.is(BRACKETS) && !chain.value().isUnknown() && !followsSpace(next)) {
                visit(next);
                chain = new Chain(chain.value().element(), name);
            } else {
                break;
            }
        }
        return chain;
    }

    private static boolean followsSpace(Node token) {
        return token.tree().text(token.startByte() - 1, token.startByte()).isBlank();
    }

    private Expr select(Expr receiver, Node name) {
        return Expr.special(JvmTerms.SELECT, receiver, facts.freeName(name.text()));
    }

    private Chain start(Node first) {
        if (is(first, "new") && first.next().is(WORD)) {
            Node type = first.next();
            Node afterType = GroovyDeclarations.afterType(type);
            Node list = afterType.equals(type) ? type.next() : afterType;
            Expr instance =
                    facts.construct(type, declarations.named(type), list.is(PARENTHESES) ? arguments(list) : List.of());
            return new Chain(instance, list.is(PARENTHESES) ? list.next() : list);
        }
        if (isName(first)) {
            boolean label = is(first.next(), ":") && !DottedNames.isCapitalized(first.text());
            return label ? new Chain(Expr.UNKNOWN, first.next()) : use(first, facts.name(first.text()));
        }
        visit(first);
        Expr value = first.is(STRING)
                ? mentions.builtin(JvmTerms.STRING)
                : is(first, "this") ? facts.self() : is(first, "super") ? facts.superOfSelf() : Expr.UNKNOWN;
        return new Chain(value, first.next());
    }

    /** Records a name as a call if arguments follow it on its line, and otherwise as a mention. */
    private Chain use(Node name, Expr named) {
        Node next = name.next();
        boolean sameLine = next.exists() && next.line() == name.line();
        if (sameLine && !named.isLocal() && (isName(next) || next.is(STRING) || next.is(NUMBER) || is(next, "new"))) {
            return new Chain(facts.call(name, named, commandArguments(next)), next);
        }
        if (!sameLine || !(next.is(PARENTHESES) || next.is(BRACES))) {
            return new Chain(
                    named.op() == Op.NAME ? mentions.value(name, name.text()) : facts.refer(name, named), next);
        }
        Node mocked = MOCKS.contains(name.text()) ? next.first() : Node.NONE;
        List<Expr> arguments = new ArrayList<>();
        if (next.is(PARENTHESES)) {
            arguments.addAll(arguments(next));
            next = next.next();
        }
        if (next.is(BRACES)) {
            arguments.add(visit(next));
            next = next.next();
        }
        Expr result = facts.call(name, named, arguments);
        return new Chain(isName(mocked) ? declarations.named(mocked).instance() : result, next);
    }

    private static List<Expr> commandArguments(Node first) {
        List<Expr> arguments = new ArrayList<>(List.of(Expr.UNKNOWN));
        Node at = first;
        for (int i = 0; i < MAX_COMMAND_TOKENS && at.exists() && at.line() == first.line(); i++, at = at.next()) {
            if (is(at, ",") && !is(at.next().next(), ":")) {
                arguments.add(Expr.UNKNOWN);
            }
        }
        return arguments;
    }

    /** Named arguments are passed together, as one map that comes first. */
    private List<Expr> arguments(Node list) {
        boolean outer = inClosure;
        inClosure = true;
        List<Node> items = items(list);
        List<Expr> values = new ArrayList<>();
        boolean named = false;
        for (int i = 0; i < items.size(); i++) {
            Expr value = statements(items.get(i), i + 1 < items.size() ? items.get(i + 1) : Node.NONE);
            if (is(items.get(i).next(), ":")) {
                named = true;
            } else {
                values.add(value);
            }
        }
        if (named) {
            values.add(0, Expr.UNKNOWN);
        }
        inClosure = outer;
        return values;
    }
}
