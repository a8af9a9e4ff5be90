package dev.tandem.repograph.internal.language.python;

import dev.tandem.repograph.Confidence;
import dev.tandem.repograph.Relation;
import dev.tandem.repograph.internal.language.base.FactsBuilder;
import dev.tandem.repograph.internal.language.facts.Sources;
import dev.tandem.repograph.internal.language.resolve.LinkCollector;
import dev.tandem.repograph.internal.language.resolve.Project;
import dev.tandem.repograph.internal.language.script.ScriptTerms;
import dev.tandem.repograph.internal.language.uses.Entry;
import dev.tandem.repograph.internal.language.uses.EntryKind;
import dev.tandem.repograph.internal.language.uses.Expr;
import dev.tandem.repograph.internal.language.uses.Scope;
import dev.tandem.repograph.internal.language.uses.ScopeKind;
import dev.tandem.repograph.internal.language.uses.Uses;
import dev.tandem.repograph.internal.syntax.Node;
import dev.tandem.repograph.internal.text.RepoPaths;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** pytest's fixtures: a test, or another fixture, asks for one by naming a parameter after it. */
final class PytestFixtures {
    /** The fixture that a name stands for. Its operand is the name, with the scope that asks. */
    static final String REQUEST = "fixture";

    /** Starts the name of the entry by which a class or module offers a fixture. */
    private static final String OFFERED = "fixture ";

    /** The entries of a module for what runs with every test below it: hooks, and fixtures that are used unasked. */
    private static final String AUTOMATIC = "runs unasked";

    private PytestFixtures() {}

    /** Records what the open function offers, and what its decorators ask for. */
    static void declare(FactsBuilder facts, int container, String name, Node declaration) {
        if (name.startsWith("pytest_")) {
            facts.bindIn(container, EntryKind.SPECIAL, AUTOMATIC, ScriptTerms.current(facts));
        }
        for (Node decorator : declaration.children("decorator")) {
            Node call = decorator.first();
            String kind = PythonStatements.lastName(call);
            if (kind.equals("fixture")) {
                Node renamed = stringContent(option(call, "name"));
                facts.bindIn(
                        container,
                        EntryKind.SPECIAL,
                        OFFERED + (renamed.exists() ? renamed.text() : name),
                        ScriptTerms.current(facts));
                if (option(call, "autouse").is("true")) {
                    facts.bindIn(container, EntryKind.SPECIAL, AUTOMATIC, ScriptTerms.current(facts));
                }
            } else if (kind.equals("usefixtures")) {
                call.field("arguments").children().forEach(each -> request(facts, stringContent(each)));
            }
        }
    }

    /** Records the use of a fixture, and gives its value. */
    static Expr request(FactsBuilder facts, Node name) {
        return facts.refer(name, Expr.special(REQUEST, facts.freeName(name.text())))
                .call(List.of());
    }

    /** Whether {@code parametrize} gives the parameter its values. */
    static boolean isParametrized(Node declaration, String parameter) {
        return declaration.children("decorator").stream()
                .map(Node::first)
                .filter(call -> PythonStatements.lastName(call).equals("parametrize")
                        && !option(call, "indirect").exists())
                .anyMatch(call -> List.of(call.field("arguments").first().text().split("\\W+"))
                        .contains(parameter));
    }

    private static Node option(Node call, String name) {
        return call.field("arguments").children("keyword_argument").stream()
                .filter(each -> each.field("name").text().equals(name))
                .map(each -> each.field("value"))
                .findFirst()
                .orElse(Node.NONE);
    }

    static Node stringContent(Node node) {
        return node.is("string") && !node.has("interpolation") ? node.child("string_content") : Node.NONE;
    }

    /** The classes around the request, its module and then each {@code conftest.py}, from the nearest. */
    static List<Scope> providers(Project project, Scope from) {
        List<Scope> providers = new ArrayList<>();
        for (Scope scope = from.parent(); scope != null; scope = scope.parent()) {
            providers.add(scope);
        }
        providers.addAll(conftests(project, from.file()));
        return providers;
    }

    static List<Entry> offered(Scope provider, String name) {
        return provider.entries(OFFERED + name);
    }

    static boolean isFixture(Scope function) {
        Scope container = function.parent();
        return container != null && !offered(container, function.name()).isEmpty();
    }

    /** Links a module's first test to what runs with it unasked. */
    static void linkAutomatic(Project project, int file, LinkCollector links) {
        Uses uses = project.uses(file);
        Optional<Scope> test = uses.scopes().stream()
                .filter(scope ->
                        scope.kind() == ScopeKind.FUNCTION && scope.name().startsWith("test"))
                .findFirst();
        if (test.isEmpty() || !RepoPaths.name(project.sources().path(file)).contains("test")) {
            return;
        }
        LinkCollector.Site site = new LinkCollector.Site(
                Relation.REFERENCES, uses.fileScope(), test.get().definition().line());
        for (Scope conftest : conftests(project, file)) {
            for (Entry entry : conftest.entries(AUTOMATIC)) {
                links.add(site, "", List.of(entry.term().operand(0).scope()), Confidence.EXTRACTED);
            }
        }
    }

    private static List<Scope> conftests(Project project, int file) {
        List<Scope> found = new ArrayList<>();
        for (String folder : RepoPaths.upwards(project.folder(file))) {
            int conftest = project.sources().file(RepoPaths.child(folder, "conftest.py"));
            if (conftest != Sources.NO_FILE && conftest != file) {
                found.add(project.uses(conftest).fileScope());
            }
        }
        return found;
    }
}
