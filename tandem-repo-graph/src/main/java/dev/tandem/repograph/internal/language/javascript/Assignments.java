package dev.tandem.repograph.internal.language.javascript;

import dev.tandem.repograph.SymbolKind;
import dev.tandem.repograph.internal.language.base.FactsBuilder;
import dev.tandem.repograph.internal.language.script.ScriptTerms;
import dev.tandem.repograph.internal.language.uses.EntryKind;
import dev.tandem.repograph.internal.language.uses.Expr;
import dev.tandem.repograph.internal.language.uses.Flags;
import dev.tandem.repograph.internal.language.uses.ScopeKind;
import dev.tandem.repograph.internal.language.uses.UsesBuilder;
import dev.tandem.repograph.internal.syntax.Node;
import java.util.Optional;

/** Reads assignments, by which plain JavaScript declares exports, methods and fields. */
record Assignments(JavaScriptWalker in) {
    private static final String PROTOTYPE = ".prototype";
    private static final String MODULE_EXPORTS = "module.exports";
    private static final int MAX_PATH_BYTES = 200;

    Expr read(Node node) {
        Node left = node.field("left");
        Node right = node.field("right");
        boolean plain = node.is("assignment_expression");
        if (!plain && !node.has("??=") && !node.has("||=")) {
            in.visitChildren(node);
            return ScriptTerms.plain();
        }
        if (left.is("object_pattern") || left.is("array_pattern")) {
            Expr value = in.visit(right);
            in.statements.pattern(left, value, (name, part) -> in.variables.assign(name.text(), part));
            return value;
        }
        if (plain && left.is("member_expression")) {
            return toMember(node, left, right);
        }
        Expr target = in.visit(left);
        Expr value = in.expressions.read(right, target);
        if (left.is("identifier")) {
            in.variables.assign(left.text(), value);
        }
        return plain ? value : ScriptTerms.either(target, value);
    }

    private Expr toMember(Node node, Node left, Node right) {
        Node name = left.field("property");
        String holder = path(left.field("object"));
        if (path(left).equals(MODULE_EXPORTS)) {
            return wholeModule(node, name, right);
        }
        if ((holder.equals("exports") && !in.facts.name(holder).isLocal()) || holder.equals(MODULE_EXPORTS)) {
            Expr value = exported(node, name, right);
            in.facts.bindIn(UsesBuilder.FILE_SCOPE, EntryKind.EXPORT, name.text(), value);
            return value;
        }
        if (holder.equals(JsTerms.THIS) && !in.typed && in.classes.takesField()) {
            return in.classes.assignField(name, node, right);
        }
        if (name.text().equals("prototype")) {
            Expr value = in.objects.heldBy(holder, () -> in.visit(right));
            in.variables.definition(holder).ifPresent(scope -> in.facts.bindIn(scope, EntryKind.SUPERTYPE, "", value));
            return value;
        }
        boolean onPrototype = holder.endsWith(PROTOTYPE);
        String owner = onPrototype ? holder.substring(0, holder.length() - PROTOTYPE.length()) : holder;
        Optional<Integer> ownerScope = in.variables.definition(owner);
        Expr receiver = in.visit(left.field("object"));
        Expr target = in.facts.refer(name, receiver.member(name.text()));
        Expr value;
        if (Functions.isFunction(right) && !owner.isEmpty()) {
            FactsBuilder.Draft method = in.define(SymbolKind.METHOD, name, node)
                    .owner(owner.equals(JsTerms.THIS) ? "" : owner)
                    .flags(Flags.UNBOUND);
            value = in.functions.define(method, right, target, receiver);
        } else {
            value = in.expressions.read(right, target);
        }
        EntryKind role = onPrototype ? EntryKind.SPECIAL : EntryKind.EXPORT;
        if (ScriptTerms.isInformative(value)) {
            ownerScope.ifPresent(scope -> in.facts.bindIn(scope, role, name.text(), value));
        }
        return value;
    }

    private Expr wholeModule(Node node, Node keyword, Node right) {
        boolean declares = Functions.isFunction(right) || right.is("class");
        Expr value = declares ? exported(node, right.field("name").or(keyword), right) : in.visit(right);
        // In "var app = module.exports = {}" the variable is what later gains members.
        boolean inVariable = in.facts.kind(in.facts.scope()) == ScopeKind.VALUE;
        in.facts.bindIn(
                UsesBuilder.FILE_SCOPE,
                EntryKind.EXPORT,
                JsTerms.WHOLE_MODULE,
                inVariable && !declares ? ScriptTerms.current(in.facts) : value);
        return value;
    }

    private Expr exported(Node node, Node name, Node right) {
        if (Functions.isFunction(right)) {
            FactsBuilder.Draft function =
                    in.define(SymbolKind.FUNCTION, name, node).flags(Flags.UNBOUND);
            return in.functions.define(function, right, Expr.UNKNOWN, Expr.UNKNOWN);
        }
        if (right.is("class")) {
            return in.classes.declare(name, node, right);
        }
        boolean passedOn = right.is("identifier") || right.is("assignment_expression") || Modules.loadsModule(right);
        if (right.is("unary_expression") && right.has("void")) {
            return ScriptTerms.nothing();
        }
        if (passedOn || !in.statements.isTopLevel()) {
            return in.visit(right);
        }
        in.define(SymbolKind.CONSTANT, name, node)
                .signatureUpTo(right)
                .flags(Flags.UNBOUND)
                .open();
        Expr constant = ScriptTerms.current(in.facts);
        in.facts.bind(EntryKind.RESULT, in.objects.heldBy(name.text(), () -> in.visit(right)));
        in.facts.close();
        return constant;
    }

    /** The text of a short chain of names such as {@code a.b.c}; empty for anything else. */
    private static String path(Node node) {
        Node root = node;
        while (root.is("member_expression")) {
            root = root.field("object");
        }
        boolean named = root.is("identifier") || root.is(JsTerms.THIS);
        return named && node.endByte() - node.startByte() < MAX_PATH_BYTES && node.line() == node.endLine()
                ? node.text()
                : "";
    }
}
