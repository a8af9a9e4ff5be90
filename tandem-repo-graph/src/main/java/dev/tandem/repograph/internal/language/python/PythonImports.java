package dev.tandem.repograph.internal.language.python;

import dev.tandem.repograph.internal.language.base.FactsBuilder;
import dev.tandem.repograph.internal.language.uses.EntryKind;
import dev.tandem.repograph.internal.language.uses.Expr;
import dev.tandem.repograph.internal.syntax.Node;

/** Reads import statements. {@code from a import b} is recorded as {@code a.b}, since {@code b} may be a module. */
final class PythonImports {
    private PythonImports() {}

    static void read(Node statement, FactsBuilder facts) {
        String from = dotted(statement.field("module_name"));
        if (statement.has("wildcard_import")) {
            facts.addImport(from, statement);
            facts.bind(EntryKind.WILDCARD, Expr.module(from));
        }
        for (Node item : statement.fields("name")) {
            String name = dotted(item.is("aliased_import") ? item.field("name") : item);
            Node alias = item.field("alias");
            if (from.isEmpty()) {
                String bound = alias.exists() ? name : item.first().text();
                facts.addImport(name, item);
                facts.bind(EntryKind.IMPORT, alias.exists() ? alias.text() : bound, Expr.module(bound));
            } else {
                facts.addImport(join(from, name), item);
                Expr imported = facts.refer(item, Expr.module(from).member(name));
                facts.bind(EntryKind.IMPORT, alias.exists() ? alias.text() : name, imported);
            }
        }
    }

    static String join(String module, String name) {
        return module.endsWith(".") ? module + name : module + "." + name;
    }

    /** The module that holds the last name; empty if there is only one. */
    static String parent(String dotted) {
        int dot = dotted.lastIndexOf('.');
        boolean onlyDotsBefore = dot == 0 || (dot > 0 && dotted.charAt(dot - 1) == '.');
        return dotted.substring(0, onlyDotsBefore ? dot + 1 : Math.max(0, dot));
    }

    private static String dotted(Node name) {
        String text = name.text();
        return text.indexOf(' ') < 0 && text.indexOf('\\') < 0 ? text : text.replaceAll("[\\s\\\\]", "");
    }
}
