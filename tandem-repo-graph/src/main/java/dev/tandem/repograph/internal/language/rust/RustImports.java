package dev.tandem.repograph.internal.language.rust;

import dev.tandem.repograph.internal.language.base.FactsBuilder;
import dev.tandem.repograph.internal.language.uses.EntryKind;
import dev.tandem.repograph.internal.language.uses.Expr;
import dev.tandem.repograph.internal.syntax.Node;

/** Records {@code use}, {@code extern crate} and {@code mod name;}. */
record RustImports(FactsBuilder facts) {
    private static final int MAX_PATH_CHARS = 500;

    /** A path as far as it has been read. */
    private record Prefix(String text, Expr expr) {}

    void use(Node declaration) {
        tree(declaration.field("argument"), new Prefix("", Expr.UNKNOWN), declaration.has("visibility_modifier"));
    }

    void externCrate(Node node) {
        String name = node.field("name").text();
        Expr crate = name.equals("self") ? facts.typeName("crate") : Expr.module(name);
        facts.bind(EntryKind.EXPORT, node.field("alias").or(node.field("name")).text(), crate);
        add(name, node, crate);
    }

    void add(String text, Node at, Expr target) {
        if (!text.isEmpty()) {
            facts.addImport(text, at);
            facts.bindIn(FactsBuilder.FILE_SCOPE, EntryKind.SPECIAL, RustTerms.IMPORT, target);
        }
    }

    private void tree(Node node, Prefix prefix, boolean exported) {
        if (prefix.text().length() > MAX_PATH_CHARS) {
            return;
        }
        switch (node.type()) {
            case "use_list" -> node.children().forEach(each -> tree(each, prefix, exported));
            case "scoped_use_list" -> tree(node.field("list"), extend(prefix, node.field("path"), true), exported);
            case "use_wildcard" -> {
                Prefix module = extend(prefix, node.first(), true);
                facts.bind(exported ? EntryKind.WILDCARD_EXPORT : EntryKind.WILDCARD, module.expr());
                add(module.text() + "::*", node, module.expr());
            }
            default -> {
                Prefix path = extend(prefix, node.is("use_as_clause") ? node.field("path") : node, false);
                Node alias = node.field("alias");
                String name =
                        alias.exists() ? RustTypes.name(alias) : path.expr().name();
                if (!name.isEmpty()) {
                    facts.bind(exported ? EntryKind.EXPORT : EntryKind.IMPORT, name, path.expr());
                }
                add(path.text(), node, path.expr());
            }
        }
    }

    private Prefix extend(Prefix prefix, Node path, boolean continues) {
        if (path.is("scoped_identifier")) {
            Node qualifier = path.field("path");
            String name = RustTypes.name(path.field("name"));
            return qualifier.exists() || !prefix.text().isEmpty()
                    ? extend(extend(prefix, qualifier, true), path.field("name"), continues)
                    : new Prefix(name, Expr.module(name));
        }
        if (!path.exists() || (path.is("self") && !prefix.text().isEmpty())) {
            return prefix;
        }
        String name = RustTypes.name(path);
        if (prefix.text().isEmpty()) {
            return new Prefix(name, continues ? facts.typeName(name) : facts.freeName(name));
        }
        return new Prefix(prefix.text() + "::" + name, prefix.expr().member(name));
    }
}
