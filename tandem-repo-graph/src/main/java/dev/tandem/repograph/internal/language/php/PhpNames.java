package dev.tandem.repograph.internal.language.php;

import dev.tandem.repograph.internal.language.base.FactsBuilder;
import dev.tandem.repograph.internal.language.uses.EntryKind;
import dev.tandem.repograph.internal.language.uses.Expr;
import dev.tandem.repograph.internal.syntax.Node;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;

/** Works out full names as a file is read, from its namespace and its {@code use} statements, as PHP's compiler does. */
final class PhpNames {
    private static final String RELATIVE = "namespace\\";

    private final FactsBuilder facts;
    /** By the alias in lower case. */
    private final Map<String, String> classes = new HashMap<>();

    private final Map<String, String> functionsAndConstants = new HashMap<>();
    private String namespace = "";

    PhpNames(FactsBuilder facts) {
        this.facts = facts;
    }

    void enter(String name) {
        namespace = name;
        classes.clear();
        functionsAndConstants.clear();
        if (!name.isEmpty()) {
            facts.namespace(name.replace('\\', '.'));
        }
    }

    /** Marks the definition that is open as one of the current namespace. A file may have several. */
    void publish() {
        facts.bind(EntryKind.OWNER, Expr.namespace(namespace));
    }

    void use(Node statement) {
        Node group = statement.field("body");
        String prefix = group.exists() ? statement.child("namespace_name").text() + "\\" : "";
        for (Node clause : group.or(statement).children("namespace_use_clause")) {
            String full = withoutRoot(prefix + clause.first().text());
            String alias =
                    clause.field("alias").exists() ? clause.field("alias").text() : lastName(full);
            if (statement.field("type").exists() || clause.field("type").exists()) {
                functionsAndConstants.put(alias, full);
            } else {
                classes.put(alias.toLowerCase(Locale.ROOT), full);
            }
            facts.addImport(full, clause);
            facts.refer(clause, symbol(full));
        }
    }

    Expr type(String written) {
        if (written.startsWith("\\")) {
            return symbol(withoutRoot(written));
        }
        if (written.startsWith(RELATIVE)) {
            return symbol(inNamespace(written.substring(RELATIVE.length())));
        }
        int slash = written.indexOf('\\');
        String first = slash < 0 ? written : written.substring(0, slash);
        String imported = classes.get(first.toLowerCase(Locale.ROOT));
        return symbol(imported != null ? imported + written.substring(first.length()) : inNamespace(written));
    }

    Expr functionOrConstant(String written) {
        return written.contains("\\")
                ? type(written)
                : symbol(functionsAndConstants.getOrDefault(written, inNamespace(written)));
    }

    private String inNamespace(String name) {
        return namespace.isEmpty() ? name : namespace + "\\" + name;
    }

    private static Expr symbol(String full) {
        return Expr.namespace(namespaceOf(full)).member(lastName(full));
    }

    static String namespaceOf(String full) {
        return full.substring(0, Math.max(0, full.lastIndexOf('\\')));
    }

    static String lastName(String full) {
        return full.substring(full.lastIndexOf('\\') + 1);
    }

    private static String withoutRoot(String name) {
        return name.startsWith("\\") ? name.substring(1) : name;
    }
}
