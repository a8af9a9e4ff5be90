package dev.tandem.repograph;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.nio.file.Path;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Callers, callees and paths, across interfaces and overrides. */
class CallChainsTest {
    private static final String SHOP = """
            //- api/Till.java
            interface Till { int total(); }
            //- shop/BaseTill.java
            class BaseTill implements Till { public int total() { return 0; } }
            //- shop/CashTill.java
            class CashTill extends BaseTill { public int total() { return new Ledger().sum(); } }
            //- shop/CardTill.java
            class CardTill extends BaseTill { public int total() { return super.total(); } }
            //- shop/Ledger.java
            class Ledger {
                int sum() { return sum(); }
                void close() { new Checkout().pay(null); }
            }
            //- shop/Checkout.java
            class Checkout { int pay(Till till) { return till.total(); } }
            """;

    @TempDir
    Path root;

    private static NeighborQuery calls(String node, Direction direction) {
        return NeighborQuery.of(node).relation(Relation.CALLS).direction(direction);
    }

    @Test
    void givesEveryLineOnWhichACallerCalls() {
        RepoGraph graph = Repo.plain(
                        root,
                        "//- a.py\ndef ring(): pass\ndef once(): ring()\ndef often():\n" + "    ring()\n".repeat(13))
                .openPinned();
        Results<Neighbor> callers = graph.neighbors(calls("ring", Direction.IN));

        assertThat(callers.items().get(1).otherLines())
                .hasSize(12)
                .startsWith(5)
                .endsWith(16);
        assertThat(callers.toText(6000)).isEqualTo("""
                a.py
                  2 once calls ring
                  4 often calls ring; also at 5, 6, 7, 8, 9, 10, 11, 12, 13, 14 and 2 more""");
    }

    @Test
    void crossesAnInterfaceInBothDirectionsAndSaysSo() {
        RepoGraph graph = Repo.plain(root, SHOP).openPinned();
        Results<Neighbor> callers = graph.neighbors(calls("CashTill.total", Direction.IN));

        assertThat(callers.toText(6000))
                .isEqualTo("shop/Checkout.java:1 Checkout.pay calls CashTill.total (through Till.total)");
        assertThat(callers.items().get(0).edge().confidence()).isEqualTo(Confidence.INFERRED);
        assertThat(graph.neighbors(calls("Checkout.pay", Direction.OUT).depth(4))
                        .items())
                .extracting(Neighbor::node)
                .contains("Ledger.sum");
        assertThat(graph.neighbors(calls("CardTill.total", Direction.OUT)).items())
                .extracting(Neighbor::node)
                .containsExactly("BaseTill.total");
        assertThat(graph.neighbors(calls("CashTill.total", Direction.IN).scope("shop"))
                        .items())
                .isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            a.ts  | interface Fare { cents(): number }~class Night implements Fare { cents() { return 9 } }~function quote(fare: Fare) { return fare.cents() }
            a.cs  | interface Fare { int cents(); }~class Night : Fare { public int cents() => 9; }~class Kiosk { int quote(Fare fare) => fare.cents(); }
            a.kt  | interface Fare { fun cents(): Int }~class Night : Fare { override fun cents() = 9 }~fun quote(fare: Fare) = fare.cents()
            a.py  | class Fare:~  def cents(self): pass~class Night(Fare):~  def cents(self): pass~def quote(fare: Fare): fare.cents()
            a.go  | package a~type Fare interface { cents() int }~type Night struct{}~func (n Night) cents() int { return 9 }~func quote(fare Fare) int { return fare.cents() }
            a.rs  | trait Fare { fn cents(&self) -> i32; }~struct Night;~impl Fare for Night { fn cents(&self) -> i32 { 9 } }~fn quote(fare: &dyn Fare) -> i32 { fare.cents() }
            a.cpp | struct Fare { virtual int cents() = 0; };~struct Night : Fare { int cents() override { return 9; } };~int quote(Fare& fare) { return fare.cents(); }
            a.php | <?php interface Fare { function cents(); }~class Night implements Fare { function cents() {} }~function quote(Fare $fare) { $fare->cents(); }
            a.rb  | class Fare~  def cents; end~  def quote; cents; end~end~class Night < Fare~  def cents; end~end
            """)
    void findsAnOverridesCallersInEachLanguage(String file, String code) {
        RepoGraph graph =
                new Repo(root).write(file, code.replace('~', '\n') + "\n").openPinned();

        assertThat(graph.neighbors(calls("Night.cents", Direction.IN)).items())
                .singleElement()
                .extracting(Neighbor::reason)
                .asString()
                .endsWith("quote calls Night.cents (through Fare.cents)");
        assertThat(graph.path("quote", "Night.cents").items()).hasSize(1);
    }

    @Test
    void listsASubtypeOnceAndSharesTheLimitAmongRelations() {
        RepoGraph graph = Repo.plain(root, SHOP).openPinned();

        assertThat(graph.neighbors(NeighborQuery.of("Till").relation(Relation.EXTENDS))
                        .items())
                .extracting(Neighbor::node)
                .containsExactly("BaseTill");
        assertThat(graph.neighbors(NeighborQuery.of("Till").limit(4)).items())
                .extracting(each -> each.edge().relation())
                .containsExactly(Relation.EXTENDS, Relation.CALLS, Relation.DEFINES, Relation.REFERENCES);
    }

    @Test
    void givesTheShortestChainWithEachLine() {
        RepoGraph graph = Repo.plain(root, SHOP).openPinned();

        assertThat(graph.path("Checkout.pay", "Ledger.sum").toText(6000)).isEqualTo("""
                1. shop/Checkout.java:1 Checkout.pay calls CashTill.total (through Till.total)
                2. shop/CashTill.java:1 CashTill.total calls Ledger.sum at shop/Ledger.java:2""");
        assertThat(graph.path("Ledger.sum", "Checkout.pay").toText(6000))
                .startsWith("None found, but the graph is not sure.");
        assertThat(graph.path("CashTill.total", "Checkout.pay").items())
                .as("making a Ledger does not close it")
                .isEmpty();
        assertThat(graph.path(PathQuery.of("CashTill", "Till.java").relation(Relation.EXTENDS))
                        .items())
                .isNotEmpty();
        assertThat(graph.path(PathQuery.of("Checkout.pay", "Ledger.sum").scope("shop"))
                        .toText(6000))
                .contains("outside the scope")
                .doesNotContain("Till");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> graph.path("total", "sum"))
                .withMessageContaining("ambiguous");
    }

    @Test
    void followsImportsAndGivesEachEquallyShortChain() {
        RepoGraph graph = Repo.plain(
                        root, "//- a.py\nimport b, c\n//- b.py\nimport d, a\n//- c.py\nimport d\n//- d.py\nx = 1")
                .openPinned();
        PathQuery query = PathQuery.of("a.py", "d.py").relation(Relation.IMPORTS);

        assertThat(graph.path(query).items())
                .extracting(chain -> chain.edges().get(1).source())
                .containsExactly("b.py", "c.py");
        assertThat(graph.path(query.limit(1)).omitted()).isOne();
    }

    @Test
    void aGoTypeImplementsAnInterfaceByItsMethods() {
        RepoGraph graph = Repo.plain(root, """
                //- a.go
                package p
                type Till interface { Open(); Total() int }
                type Cash struct{}
                //- b.go
                package p
                func (Cash) Open() {}
                func (Cash) Total() int { return 1 }
                """).openPinned();

        assertThat(graph.neighbors(NeighborQuery.of("Till").relation(Relation.EXTENDS))
                        .toText(500))
                .isEqualTo("a.go:3 Cash extends Till (a guess)");
    }

    @Test
    void givesUpOnAHugeGraphAndSaysSo() {
        Repo repo = new Repo(root);
        for (int file = 0; file < 51; file++) {
            repo.write(
                    "m" + file + ".py",
                    "import m" + (file + 1) + "\n"
                            + IntStream.range(0, 99)
                                    .mapToObj(i -> "def f%s(): f%s()\n".formatted(i, i + 1))
                                    .collect(Collectors.joining())
                            + "def f99(): m" + (file + 1) + ".f0()\n");
        }
        RepoGraph graph = repo.openPinned();

        assertThat(graph.path("m0.f0", "m50.f0").items().get(0).edges()).hasSize(5000);
        assertThat(graph.path("m0.f0", "m50.f1").gaps().get(0)).startsWith("The search gave up after 5000 symbols.");
    }

    @Test
    void crossesAGoMethodThatIsNamedAfterItsInterface() {
        RepoGraph graph = Repo.plain(root, """
                //- a.go
                package a
                type Render interface { Render() }
                type JSON struct{}
                func (j JSON) Render() { write() }
                func write() {}
                func send(r Render) { r.Render() }
                """).openPinned();

        assertThat(graph.path("send", "write").items()).hasSize(1);
    }
}
