package dev.tandem.repograph.internal.language.javascript;

import dev.tandem.repograph.internal.language.base.NameSet;
import dev.tandem.repograph.internal.language.script.DocComment;
import dev.tandem.repograph.internal.language.script.DocType;
import dev.tandem.repograph.internal.language.uses.EntryKind;
import dev.tandem.repograph.internal.language.uses.Expr;
import dev.tandem.repograph.internal.language.uses.ScopeKind;
import dev.tandem.repograph.internal.language.uses.UsesBuilder;
import dev.tandem.repograph.internal.syntax.Node;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads the types that a JavaScript file states in JSDoc comments. TypeScript ignores them, and so does this. */
record JsDoc(JavaScriptWalker in) {
    private static final Pattern IMPORT_TYPE = Pattern.compile("import\\(.([^'\"]+).\\)\\.?(.*)");
    private static final Pattern IMPORT_TAG =
            Pattern.compile("(?:([\\w$]++)[\\s,]*+)?(?:\\{([^}]*+)})?\\s*+from\\s*+['\"]([^'\"]++)");
    private static final Set<String> WRAPPERS = NameSet.of("""
            export_statement expression_statement assignment_expression variable_declarator lexical_declaration
            variable_declaration pair field_definition
            """);

    /** The comment before the node, or before the statement or property whose value it is. */
    DocComment of(Node node) {
        if (in.typed) {
            return DocComment.NONE;
        }
        Node at = node;
        while (at.docComment().isEmpty() && WRAPPERS.contains(at.parent().type())) {
            at = at.parent();
        }
        return DocComment.of(at.docComment());
    }

    /** What an {@code @type} tag says of a variable or field. */
    Expr declared(Node declaration) {
        return type(of(declaration).type("type"));
    }

    /** What an {@code @type} tag right before parentheses says of the value in them, or else that value. */
    Expr cast(Node parentheses, Expr value) {
        Expr stated = in.typed
                ? Expr.UNKNOWN
                : type(DocComment.of(parentheses.docComment()).type("type"));
        return stated.isUnknown() ? value : stated;
    }

    Expr type(String text) {
        return DocType.read(text, (name, arguments) -> {
            boolean isRecord = name.equals("Object") && arguments.size() == 2;
            if (name.equals("Object") && !isRecord) {
                return Expr.UNKNOWN;
            }
            return symbol(isRecord ? JsLibrary.RECORD : name).generic(arguments).instance();
        });
    }

    private Expr symbol(String name) {
        Matcher imported = IMPORT_TYPE.matcher(name);
        Expr symbol = imported.matches() ? Expr.module(imported.group(1)) : Expr.UNKNOWN;
        for (String part : (symbol.isUnknown() ? name : imported.group(2)).split("\\.", -1)) {
            symbol = symbol.isUnknown() ? in.facts.typeName(part) : symbol.member(part);
        }
        return symbol;
    }

    /** Binds the names that {@code @typedef} and {@code @import} introduce, anywhere in the file. */
    void declareTypes(Node root) {
        for (String comment : in.typed ? List.<String>of() : root.tree().docComments()) {
            if (comment.contains("@typedef") || comment.contains("@import")) {
                declareTypes(DocComment.of(comment));
            }
        }
    }

    private void declareTypes(DocComment comment) {
        int object = UsesBuilder.FILE_SCOPE;
        for (DocComment.Tag tag : comment.tags()) {
            if (tag.kind().equals("import")) {
                importTag(tag.text());
            } else if (tag.kind().equals("typedef") && !tag.name().isEmpty()) {
                Expr value = type(tag.type());
                if (tag.type().equalsIgnoreCase("object")) {
                    value = in.facts.open(ScopeKind.TYPE);
                    object = in.facts.scope();
                    in.facts.close();
                }
                in.facts.bind(EntryKind.IMPORT, tag.name(), value);
                in.facts.bind(EntryKind.EXPORT, tag.name(), value);
            } else if (tag.kind().equals("property") && object != UsesBuilder.FILE_SCOPE) {
                in.facts.bindIn(object, EntryKind.EXPORT, tag.name(), type(tag.type()));
            }
        }
    }

    private void importTag(String text) {
        Matcher tag = IMPORT_TAG.matcher(text);
        if (!tag.lookingAt()) {
            return;
        }
        Expr module = Expr.module(tag.group(3));
        if (tag.group(1) != null) {
            in.facts.bind(EntryKind.IMPORT, tag.group(1), module.member(JsTerms.DEFAULT));
        }
        for (String specifier :
                tag.group(2) == null ? new String[0] : tag.group(2).split(",", -1)) {
            String[] words = specifier.replace('*', ' ').strip().split("\\s+", -1);
            in.facts.bind(EntryKind.IMPORT, words[words.length - 1], module.member(words[0]));
        }
    }
}
