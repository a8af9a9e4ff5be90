package dev.tandem.repograph.internal.language.scala;

import dev.tandem.repograph.internal.language.base.FactsBuilder;
import dev.tandem.repograph.internal.language.uses.EntryKind;
import dev.tandem.repograph.internal.language.uses.Expr;
import dev.tandem.repograph.internal.language.uses.UsesBuilder;
import dev.tandem.repograph.internal.syntax.Node;
import dev.tandem.repograph.internal.text.DottedNames;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Reads a Scala file's package clauses and imports. An import counts for the whole file, wherever it stands. */
final class ScalaImports {
    private final FactsBuilder facts;
    private final Map<String, String> imported = new HashMap<>();
    private final Set<String> wildcards = new HashSet<>();
    private String namespace = "";

    ScalaImports(FactsBuilder facts) {
        this.facts = facts;
    }

    /** A further clause names a package inside the last one, whose members stay in sight. */
    void enter(String name) {
        if (!namespace.isEmpty()) {
            open(namespace);
        }
        namespace = DottedNames.join(namespace, name);
        facts.namespace(namespace);
    }

    void read(Node declaration) {
        List<String> path = new ArrayList<>();
        boolean selected = false;
        for (Node part : declaration.allChildren()) {
            if (part.is(",")) {
                finish(path, selected, declaration);
                path = new ArrayList<>();
                selected = false;
            } else if (part.is("identifier")) {
                path.add(ScalaTypes.name(part));
            } else if (part.isNamed()) {
                selected = true;
                for (Node selector : part.is("namespace_selectors") ? part.children() : List.of(part)) {
                    select(path, selector);
                }
            }
        }
        finish(path, selected, declaration);
    }

    private void finish(List<String> path, boolean selected, Node at) {
        if (!selected && path.size() > 1) {
            String name = path.get(path.size() - 1);
            single(DottedNames.join(absolute(path.subList(0, path.size() - 1)), name), name, at);
        }
    }

    private void select(List<String> path, Node selector) {
        String owner = absolute(path);
        if (selector.is("namespace_wildcard")) {
            facts.addImport(owner + ".*", selector);
            open(owner);
            // The path may also start in the file's own package.
            if (!namespace.isEmpty() && !owner.startsWith(namespace)) {
                open(namespace + "." + owner);
            }
            return;
        }
        Node name = selector.field("name").or(selector);
        Node alias = selector.field("alias").or(name);
        if (alias.is("identifier")) {
            single(DottedNames.join(owner, ScalaTypes.name(name)), ScalaTypes.name(alias), selector);
        }
    }

    private void single(String target, String name, Node at) {
        facts.addImport(target, at);
        if (imported.putIfAbsent(name, target) == null) {
            facts.bindIn(UsesBuilder.FILE_SCOPE, EntryKind.IMPORT, name, Expr.namespace(target));
        }
    }

    private void open(String owner) {
        if (wildcards.add(owner)) {
            facts.bindIn(UsesBuilder.FILE_SCOPE, EntryKind.WILDCARD, "", Expr.namespace(owner));
        }
    }

    /** A path may start with an imported name, or with an object of the file's package. */
    private String absolute(List<String> path) {
        if (path.isEmpty()) {
            return "";
        }
        String first = path.get(0);
        String start = first.equals("_root_")
                ? ""
                : imported.getOrDefault(
                        first, DottedNames.isCapitalized(first) ? DottedNames.join(namespace, first) : first);
        return DottedNames.join(start, String.join(".", path.subList(1, path.size())));
    }
}
