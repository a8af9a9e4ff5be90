package dev.tandem.repograph;

import static dev.tandem.repograph.Repo.paths;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Users and tests that a search for the name would miss, or that are in another language. */
class UnnamedUsesTest {
    @TempDir
    Path root;

    @Test
    void aTestThatIsInheritedSelectsTheClassesThatRunIt() {
        RepoGraph graph = Repo.plain(root, """
                //- src/main/java/Ledger.java
                class Ledger { static int sum() { return 1; } }
                //- src/test/java/AbstractStoreTest.java
                abstract class AbstractStoreTest { @BeforeEach void fill() { Ledger.sum(); } }
                //- src/test/java/SqlContract.java
                abstract class SqlContract extends AbstractStoreTest {}
                //- src/test/java/PostgresTest.java
                class PostgresTest extends SqlContract {}
                //- src/test/java/OtherTest.java
                class OtherTest {}
                //- src/test/resources/ledger-1.pom
                <project><artifactId>Ledger</artifactId></project>
                """).open();

        for (String changed : List.of("src/main/java/Ledger.java", "src/test/java/AbstractStoreTest.java")) {
            assertThat(paths(graph.testTargets(List.of(changed)))).containsExactly("src/test/java/PostgresTest.java");
        }
    }

    @Test
    void aFixtureSelectsTheTestsThatItRunsWith() {
        RepoGraph graph = Repo.plain(root, """
                //- shop/cart.py
                def fill(): pass
                //- shop/clock.py
                def freeze(): pass
                //- tests/conftest.py
                from shop.cart import fill
                @pytest.fixture
                def basket(): return fill()
                //- tests/test_pay.py
                def test_pays(basket): pass
                //- tests/dated/conftest.py
                from shop.clock import freeze
                @pytest.fixture(autouse=True)
                def frozen(): freeze()
                //- tests/dated/test_due.py
                def test_is_due(): pass
                """).open();

        assertThat(paths(graph.testTargets(List.of("shop/cart.py")))).containsExactly("tests/test_pay.py");
        assertThat(paths(graph.testTargets(List.of("tests/conftest.py")))).contains("tests/test_pay.py");
        assertThat(paths(graph.testTargets(List.of("shop/clock.py")))).containsExactly("tests/dated/test_due.py");
    }

    @Test
    void anOperatorAndAGeneratedAccessorHaveCallers() {
        RepoGraph graph = Repo.plain(root, """
                //- Money.kt
                class Money(val cents: Int) { operator fun plus(other: Money) = this }
                //- Item.java
                @lombok.Getter @lombok.With class Item { private Money price; Item free() { return withPrice(null); } }
                //- Bill.kt
                fun total(item: Item) = item.getPrice() + item.getPrice()
                //- Till.java
                class Till { int ring(Money money) { return money.getCents(); } }
                """).open();

        assertThat(callers(graph, "Money.plus")).containsExactly("total");
        assertThat(callers(graph, "Item.getPrice")).containsExactly("total");
        assertThat(callers(graph, "Money.getCents")).containsExactly("Till.ring");
        assertThat(graph.symbol("Item.setPrice").items()).isEmpty();
    }

    @Test
    void aMemberInitializerCallsAConstructor() {
        RepoGraph graph = Repo.plain(root, """
                //- money.hpp
                struct Money { Money(int cents) {} };
                //- bill.hpp
                #include "money.hpp"
                struct Bill { Money sum; Bill(); };
                //- bill.cpp
                #include "bill.hpp"
                Bill::Bill() : sum(0) {}
                """).open();

        assertThat(callers(graph, "Money.Money")).containsExactly("Bill.Bill");
    }

    @Test
    void anInheritedLibraryMethodHasCallers() {
        RepoGraph graph = Repo.plain(root, """
                //- Orders.java
                interface Orders extends JpaRepository<String, Long> {}
                //- Desk.java
                class Desk {
                  void put(Orders orders) { orders.save(""); }
                  void drop(Orders orders) { orders.delete(""); }
                }
                """).open();

        assertThat(callers(graph, "Orders")).containsExactly("Desk.put", "Desk.drop");
        assertThat(graph.neighbors(NeighborQuery.of("Orders.save")).items())
                .extracting(neighbor -> neighbor.edge().targetSymbol().orElseThrow())
                .containsExactly("Orders.save");
    }

    @Test
    void scalaAndSpockTestsAreFound() {
        RepoGraph graph = Repo.plain(root, """
                //- src/main/scala/Report.scala
                object Report { def run() = 1 }
                //- src/test/scala/PrintingSuite.scala
                class PrintingSuite extends munit.FunSuite { test("prints") { assert(Report.run() > 0) } }
                //- src/main/java/Ledger.java
                public class Ledger { int sum() { return 1; } }
                //- src/test/groovy/TotalsSpec.groovy
                class TotalsSpec extends Specification { def "totals"() { expect: new Ledger().sum() > 0 } }
                """).open();

        assertThat(paths(graph.testTargets(List.of("src/main/scala/Report.scala"))))
                .containsExactly("src/test/scala/PrintingSuite.scala");
        assertThat(paths(graph.testTargets(List.of("src/main/java/Ledger.java"))))
                .containsExactly("src/test/groovy/TotalsSpec.groovy");
    }

    private static List<String> callers(RepoGraph graph, String symbol) {
        return graph
                .neighbors(NeighborQuery.of(symbol).relation(Relation.CALLS).direction(Direction.IN))
                .items()
                .stream()
                .map(neighbor -> neighbor.edge().sourceSymbol().orElseThrow())
                .toList();
    }
}
