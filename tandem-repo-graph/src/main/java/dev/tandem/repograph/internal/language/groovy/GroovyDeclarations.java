package dev.tandem.repograph.internal.language.groovy;

import static dev.tandem.repograph.internal.language.groovy.GroovyTokens.BRACES;
import static dev.tandem.repograph.internal.language.groovy.GroovyTokens.BRACKETS;
import static dev.tandem.repograph.internal.language.groovy.GroovyTokens.PARENTHESES;
import static dev.tandem.repograph.internal.language.groovy.GroovyTokens.STRING;
import static dev.tandem.repograph.internal.language.groovy.GroovyTokens.WORD;
import static dev.tandem.repograph.internal.language.groovy.GroovyTokens.is;

import dev.tandem.repograph.SymbolKind;
import dev.tandem.repograph.internal.language.base.FactsBuilder;
import dev.tandem.repograph.internal.language.base.NameSet;
import dev.tandem.repograph.internal.language.jvm.facts.JvmFlags;
import dev.tandem.repograph.internal.language.jvm.facts.SharedTerms;
import dev.tandem.repograph.internal.language.uses.EntryKind;
import dev.tandem.repograph.internal.language.uses.Expr;
import dev.tandem.repograph.internal.language.uses.Flags;
import dev.tandem.repograph.internal.language.uses.Op;
import dev.tandem.repograph.internal.language.uses.ScopeKind;
import dev.tandem.repograph.internal.syntax.Node;
import dev.tandem.repograph.internal.text.DottedNames;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Finds the declarations among Groovy's tokens. Each method that reads one gives the token after it. */
final class GroovyDeclarations {
    private static final Set<String> MODIFIERS = NameSet.of(
            "def var public protected private static final abstract synchronized transient volatile native default sealed");
    private static final Set<String> PRIMITIVES = NameSet.of("void boolean byte char short int long float double");
    private static final Map<String, SymbolKind> TYPES = Map.of(
            "class",
            SymbolKind.CLASS,
            "record",
            SymbolKind.CLASS,
            "interface",
            SymbolKind.INTERFACE,
            "trait",
            SymbolKind.TRAIT,
            "enum",
            SymbolKind.ENUM);

    /** A type or a list of modifiers is followed no further, since each token of it may start another. */
    private static final int MAX_HEAD_TOKENS = 64;

    private final FactsBuilder facts;
    private final SharedTerms mentions;
    private final GroovyWalker walker;
    private String enclosing = "";

    /**
     * The start of a declaration.
     *
     * @param first its first token, which may start an annotation
     * @param signature the first token after the annotations
     * @param rest the first token after the modifiers
     */
    private record Head(Node first, Node signature, Set<String> modifiers, Node rest) {}

    GroovyDeclarations(GroovyWalker walker, SharedTerms mentions) {
        facts = walker.facts;
        this.walker = walker;
        this.mentions = mentions;
    }

    /** Gives the token itself if no declaration starts there. */
    Node read(Node first) {
        if (is(first, "package") || is(first, "import")) {
            return header(first);
        }
        Head head = head(first);
        Node rest = head.rest();
        if (rest.is(WORD) && TYPES.containsKey(rest.text()) && GroovyWalker.isName(rest.next())) {
            return type(head, TYPES.getOrDefault(rest.text(), SymbolKind.CLASS));
        }
        Node afterType = afterType(rest);
        boolean typed = !afterType.equals(rest) && isDeclaredName(afterType) && afterType.line() == rest.line();
        Node name = typed ? afterType : rest;
        boolean constructor = inType() && !typed && is(name, enclosing);
        if (!isDeclaredName(name) || !(typed || constructor || !head.modifiers().isEmpty())) {
            return first;
        }
        Node type = typed ? rest : Node.NONE;
        return name.next().is(PARENTHESES) ? method(head, type, name, constructor) : variable(head, type, name);
    }

    /** Spock names its features with strings. */
    private static boolean isDeclaredName(Node token) {
        return GroovyWalker.isName(token) || (token.is(STRING) && token.next().is(PARENTHESES));
    }

    private boolean inType() {
        return facts.kind(facts.scope()) == ScopeKind.TYPE && !walker.isInClosure();
    }

    private Node header(Node keyword) {
        Node first = is(keyword.next(), "static") ? keyword.next().next() : keyword.next();
        Node after = afterName(first);
        String name = String.join(".", parts(first));
        if (is(keyword, "package")) {
            facts.namespace(name);
        } else if (is(after, ".") && is(after.next(), "*")) {
            facts.addImport(name + ".*", keyword);
            facts.bind(EntryKind.WILDCARD, Expr.namespace(name));
        } else if (first.is(WORD)) {
            facts.addImport(name, keyword);
            facts.bind(
                    EntryKind.IMPORT,
                    is(after, "as") ? after.next().text() : DottedNames.lastPart(name),
                    Expr.namespace(name));
        }
        return is(after, "as") ? after.next().next() : after;
    }

    private static List<String> parts(Node first) {
        List<String> parts = new ArrayList<>();
        Node after = afterName(first);
        for (Node at = first; !at.equals(after); at = at.next()) {
            if (at.is(WORD)) {
                parts.add(at.text());
            }
        }
        return parts;
    }

    /** The token after a dotted name. */
    private static Node afterName(Node first) {
        Node last = first;
        for (int i = 0;
                i < MAX_HEAD_TOKENS
                        && is(last.next(), ".")
                        && last.next().next().is(WORD);
                i++) {
            last = last.next().next();
        }
        return first.is(WORD) ? last.next() : first;
    }

    /** The token after a type with its arguments and dimensions, or the first itself if it starts no type. */
    static Node afterType(Node first) {
        List<String> parts = parts(first);
        if (parts.isEmpty()
                || !(DottedNames.isCapitalized(parts.get(parts.size() - 1)) || PRIMITIVES.contains(first.text()))) {
            return first;
        }
        Node at = afterTypeArguments(afterName(first));
        while ((at.is(BRACKETS) && !at.first().exists()) || is(at, "..")) {
            at = at.is(BRACKETS) ? at.next() : at.next().next();
        }
        return at;
    }

    private static Node afterTypeArguments(Node first) {
        int open = 0;
        Node at = first;
        for (int i = 0; i < MAX_HEAD_TOKENS && (open > 0 || is(at, "<")); i++) {
            open += is(at, "<") ? 1 : is(at, ">") ? -1 : 0;
            at = at.next();
            if (open == 0) {
                return at;
            }
        }
        return first;
    }

    /** The type that starts here. Its arguments are recorded as mentioned, and it is not. */
    Expr named(Node first) {
        if (!first.is(WORD) || PRIMITIVES.contains(first.text())) {
            return first.is(WORD) ? mentions.builtin(first.text()) : Expr.UNKNOWN;
        }
        Expr type = Expr.UNKNOWN;
        for (String part : parts(first)) {
            type = type.isUnknown() ? facts.typeName(part) : type.member(part);
        }
        Node opener = afterName(first);
        Node end = afterTypeArguments(opener);
        List<Node> arguments = new ArrayList<>();
        for (Node at = opener; !at.equals(end); at = at.next()) {
            if (at.is(WORD) && DottedNames.isCapitalized(at.text())) {
                arguments.add(at);
            }
        }
        List<Expr> mentioned =
                arguments.stream().map(each -> mentions.type(each, each.text())).toList();
        type = mentioned.size() == 1 ? type.generic(mentioned) : type;
        return end.is(BRACKETS) && !end.first().exists() ? type.array() : type;
    }

    private Expr valueOf(Node type) {
        Expr named = named(type);
        return named.op() == Op.BUILTIN ? named : facts.refer(type, named).instance();
    }

    private static Head head(Node first) {
        Set<String> modifiers = new HashSet<>();
        Node signature = first;
        Node at = first;
        for (int i = 0; i < MAX_HEAD_TOKENS; i++) {
            if (is(at, "@")) {
                at = is(at.next(), "interface") ? at.next() : afterName(at.next());
                at = at.is(PARENTHESES) ? at.next() : at;
                signature = modifiers.isEmpty() ? at : signature;
            } else if (at.is(WORD) && MODIFIERS.contains(at.text())) {
                modifiers.add(at.text());
                at = afterTypeArguments(at.next());
            } else {
                break;
            }
        }
        return new Head(first, signature, modifiers, at);
    }

    private FactsBuilder.Draft define(SymbolKind kind, Head head, Node name, Node last) {
        return facts.define(kind, name, head.first())
                .through(last)
                .signatureFrom(head.signature())
                .signatureUpTo(last.is(BRACES) ? last.startByte() : last.endByte())
                .flags(head.modifiers().contains("static") ? Flags.STATIC : 0);
    }

    private void annotations(Head head) {
        for (Node at = head.first(); !at.equals(head.rest()); at = at.next()) {
            if (is(at, "@") && !is(at.next(), "interface")) {
                facts.refer(at, named(at.next()));
            } else if (at.is(PARENTHESES)) {
                walker.visit(at);
            }
        }
    }

    private Node type(Head head, SymbolKind kind) {
        Node name = head.rest().next();
        Node body = name;
        for (int i = 0; i < MAX_HEAD_TOKENS && body.next().exists() && !body.is(BRACES); i++) {
            body = body.next();
        }
        if (!body.is(BRACES)) {
            return name;
        }
        define(kind, head, name, body).open();
        annotations(head);
        for (Node at = afterTypeArguments(name.next()); at.exists() && at.startByte() < body.startByte(); ) {
            Node after = afterType(at);
            if (!after.equals(at)) {
                facts.extend(at, named(at));
            }
            at = after.equals(at) ? at.next() : after;
        }
        String outer = enclosing;
        enclosing = name.text();
        walker.members(kind == SymbolKind.ENUM ? constants(body.first()) : body.first());
        enclosing = outer;
        facts.close();
        return body.next();
    }

    private Node constants(Node first) {
        Node at = first;
        while (GroovyWalker.isName(at) && DottedNames.isCapitalized(at.text())) {
            facts.define(SymbolKind.CONSTANT, at, at)
                    .flags(Flags.STATIC)
                    .add(facts.typeName(enclosing).instance());
            for (at = at.next(); at.is(PARENTHESES) || at.is(BRACES); at = at.next()) {
                walker.visit(at);
            }
            if (!is(at, ",")) {
                break;
            }
            at = at.next();
        }
        return at;
    }

    private Node method(Head head, Node type, Node name, boolean constructor) {
        Node parameters = name.next();
        Node body = parameters.next();
        while (is(body, "throws") || (is(body, ",") && body.next().is(WORD))) {
            body = afterName(body.next());
        }
        Node last = body.is(BRACES) ? body : parameters;
        if (!body.is(BRACES) && !inType()) {
            return head.first();
        }
        String text = name.text();
        define(inType() ? SymbolKind.METHOD : SymbolKind.FUNCTION, head, name, last)
                .named(name.is(STRING) ? text.substring(1, Math.max(1, text.length() - 1)) : text)
                .flags((constructor ? Flags.CONSTRUCTOR | Flags.UNBOUND : 0) | (body.is(BRACES) ? 0 : Flags.ABSTRACT))
                .open();
        annotations(head);
        facts.bind(EntryKind.RESULT, valueOf(type));
        GroovyWalker.items(parameters).forEach(this::parameter);
        walker.visit(body.is(BRACES) ? body : Node.NONE);
        facts.close();
        return last.next();
    }

    private void parameter(Node first) {
        Node type = head(first).rest();
        Node name = afterType(type);
        boolean typed = !name.equals(type) && name.is(WORD);
        EntryKind role = is((typed ? name : type).next(), "=") ? EntryKind.OPTIONAL_PARAMETER : EntryKind.PARAMETER;
        if (is(afterName(type), "..")) {
            facts.bind(
                    EntryKind.REST_PARAMETER, name.text(), named(type).array().instance());
        } else {
            facts.bind(role, (typed ? name : type).text(), typed ? valueOf(type) : Expr.UNKNOWN);
        }
    }

    private Node variable(Head head, Node type, Node name) {
        boolean field = inType();
        if (field) {
            Set<String> modifiers = head.modifiers();
            boolean property = Collections.disjoint(modifiers, Set.of("public", "protected", "private"));
            define(
                            modifiers.containsAll(Set.of("static", "final")) ? SymbolKind.CONSTANT : SymbolKind.FIELD,
                            head,
                            name,
                            name)
                    .through(is(name.next(), "=") ? name.next().next() : name)
                    .flags(property ? JvmFlags.GETTER | JvmFlags.SETTER : 0)
                    .open();
        }
        annotations(head);
        Expr declared = valueOf(type);
        GroovyWalker.Chain initial = is(name.next(), "=")
                ? walker.chain(name.next().next())
                : new GroovyWalker.Chain(Expr.UNKNOWN, name.next());
        Expr value = type.exists() ? declared : initial.value();
        if (field) {
            facts.bind(EntryKind.RESULT, value);
            facts.close();
        } else {
            facts.local(name.text(), value);
        }
        return initial.after();
    }
}
