package dev.tandem.engine.run;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import dev.tandem.core.run.Policy;
import dev.tandem.core.run.RunRequest;
import dev.tandem.core.run.Tandem;
import dev.tandem.core.tool.Tool;
import dev.tandem.repograph.RepoGraph;
import dev.tandem.repograph.RepoOptions;
import dev.tandem.testkit.model.Reply;
import dev.tandem.testkit.model.ScriptedModel;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Edits in a run, checked by the real repo graph. In the tables, {@code ~} is a line break. */
class EditCheckTest {
    private static final Policy EDITS = Policy.standard().allow("edit").allow("write");
    private static final String CART = "class Cart {~  int total() { return 1; }~}";
    private static final String CHECKOUT = "class Checkout {~  int pay(Cart cart) { return cart.total(); }~}";

    @TempDir
    Path root;

    private void write(String path, String text) throws IOException {
        Files.createDirectories(root.resolve(path).getParent());
        Files.writeString(root.resolve(path), text.replace('~', '\n') + "\n");
    }

    private static Reply edit(String path, String from, String to) {
        return Reply.call(
                "edit",
                JsonNodeFactory.instance
                        .objectNode()
                        .put("path", path)
                        .put("old_string", from.replace('~', '\n'))
                        .put("new_string", to.replace('~', '\n'))
                        .toString());
    }

    private String run(List<Tool> tools, Policy policy, RunRequest request, Reply call) throws InterruptedException {
        ScriptedModel model = ScriptedModel.of(call, Reply.text("Done"));
        try (Tandem tandem = Tandem.builder(model)
                .workspace(root)
                .tools(tools)
                .policy(policy)
                .build()) {
            tandem.run(request);
        }
        return model.requests().get(1).toolResults().get(0).output();
    }

    /** What follows the tool's own sentence. */
    private List<String> findings(Policy policy, Reply call) throws InterruptedException {
        List<String> lines = run(RepoGraph.toolsFor(root, RepoOptions.defaults()), policy, RunRequest.of("Go"), call)
                .lines()
                .toList();
        assertThat(lines.get(0)).matches("(Edited|Created) .*");
        return lines.subList(1, lines.size());
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            A.java | class A {~  int a = 1;~}             | 1;    | 1      | at line 2
            A.java | class A {~  void a() {~  }~}         | a()   | a(     | at line 2
            a.py   | def a():~    return f(1)             | (1)   | (1     | line
            a.ts   | const a = 1;~const b = [1, 2];       | 2]    | 2      | at line 2
            a.go   | package a~func A() {~}               | A() { | A() {{ | line
            a.rs   | fn a() {~    let b = 1;~}            | = 1   | = = 1  | at line 2
            a.json | {~"a": 1,~"b": 2}                    | 1,    | 1      | at line 3
            A.java | class A {~  int a = ;~  int b = 2;~} | = 2   | = = 2  | at line 3
            """)
    void saysThatAFileNoLongerParses(String path, String text, String from, String to, String place) throws Exception {
        write(path, text);
        assertThat(findings(EDITS, edit(path, from, to)))
                .singleElement()
                .asString()
                .startsWith(path + " no longer parses")
                .contains(place);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            A.java | class A {~  int a = ;~  int b = 2;~} | 2 | 3
            a.json | // Settings~{"a": 2}                 | 2 | 3
            a.md   | # Notes 2                            | 2 | {
            """)
    void doesNotBlameAnEditForWhatWasThere(String path, String text, String from, String to) throws Exception {
        write(path, text);
        assertThat(findings(EDITS, edit(path, from, to))).isEmpty();
    }

    @Test
    void checksANewFile() throws Exception {
        assertThat(findings(EDITS, Reply.call("write", "{\"path\":\"a/b.py\",\"content\":\"def f(:\"}")))
                .containsExactly("a/b.py does not parse: there is a syntax error at line 1.");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            Cart.java | class Cart { int total() { return 1; } } | Pay.java | class Pay {~ int a(Cart c) { return c.total(); } } | Cart.total | Pay.java:2
            cart.py   | def total():~    pass                    | pay.py   | import cart~cart.total()                           | total      | pay.py:2
            cart.py   | def total():~    pass                    | pay.py   | from cart import total                             | total      | pay.py:1
            cart.ts   | export function total() {}               | pay.ts   | import { total as t } from './cart';~t();          | total      | pay.ts:2
            cart.go   | package a~func total() {}                | pay.go   | package a~func pay() { total() }                   | total      | pay.go:2
            """)
    void saysWhoStillUsesASymbolThatIsGone(String path, String text, String user, String use, String name, String place)
            throws Exception {
        write(path, text);
        write(user, use);
        assertThat(findings(EDITS, edit(path, "total", "sum")))
                .singleElement()
                .asString()
                .startsWith(name + " is gone, but is still used at ")
                .contains(place);
    }

    @Test
    void aNameThatStillResolvesIsNotGone() throws Exception {
        write("Base.java", "class Base { int total() { return 0; } }");
        write("Cart.java", CART.replace("Cart", "Cart extends Base"));
        write("Checkout.java", CHECKOUT);
        assertThat(findings(EDITS, edit("Cart.java", "total", "sum"))).isEmpty();

        write("cart.py", "def total():~    pass");
        write("sums.py", "def total():~    pass");
        write("pay.py", "from cart import total~total()");
        assertThat(findings(EDITS, edit("cart.py", "def total():~    pass", "from sums import total")))
                .isEmpty();
    }

    @ParameterizedTest
    @CsvSource({"read, Checkout.java", "read, Cart.java", "repo.impact, *"})
    void saysNothingThatThePolicyKeepsFromTheAgent(String tool, String pattern) throws Exception {
        write("Cart.java", CART);
        write("Checkout.java", CHECKOUT);
        assertThat(findings(EDITS.deny(tool, pattern), edit("Cart.java", "total", "sum")))
                .isEmpty();
    }

    @Test
    void worksWithAPinnedGraphAndWindowsLineEnds() throws Exception {
        write("Cart.java", "\uFEFF" + CART.replace("~", "\r~"));
        write("Checkout.java", CHECKOUT);
        try (RepoGraph graph = RepoGraph.open(root, RepoOptions.defaults().pinned())) {
            assertThat(run(graph.tools(), EDITS, RunRequest.of("Go"), edit("Cart.java", "total", "sum")))
                    .isEqualTo(
                            "Edited Cart.java in 1 place.\nCart.total is gone, but is still used at Checkout.java:2.");
        }
    }

    @Test
    void inARequestsOwnWorkspaceTheGraphShowsNoOtherTenantsFiles(@TempDir Path elsewhere) throws Exception {
        write("acme/Cart.java", CART);
        write("acme/Checkout.java", CHECKOUT);
        write("globex/Rival.java", CHECKOUT.replace("Checkout", "Rival"));
        RunRequest acme = RunRequest.of("Go").withWorkspace(root.resolve("acme"));
        Reply search = Reply.call("repo.search", "{\"query\":\"pay\"}");
        try (RepoGraph graph = RepoGraph.open(root)) {
            assertThat(run(graph.tools(), EDITS, acme, search))
                    .contains("Checkout")
                    .doesNotContain("Rival");
            assertThat(run(graph.tools(), EDITS, acme, edit("Cart.java", "total", "sum")))
                    .endsWith("still used at Checkout.java:2.");
            assertThat(run(graph.tools(), EDITS, acme.withWorkspace(elsewhere), search))
                    .startsWith("path denied");
        }
    }
}
