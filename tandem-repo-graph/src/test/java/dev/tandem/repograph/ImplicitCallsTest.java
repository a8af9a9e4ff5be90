package dev.tandem.repograph;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * In each project, line 2 of the first file defines a method that runs where no line names it, and line 3 one that does
 * not. A test reaches the first only through its type.
 */
class ImplicitCallsTest {
    private static final String GAP =
            "The language or a library may call it without its name; only some such calls have an edge.";

    @TempDir
    Path root;

    record Project(String source, String test, String files) {
        @Override
        public String toString() {
            return source;
        }
    }

    static Stream<Project> projects() {
        return Stream.of(
                new Project("money.py", "test_bill.py", """
                        //- money.py
                        class Money:
                            def __len__(self): return 1
                            def cents(self): return 1
                            def __init__(self): pass
                        //- shop.py
                        from money import Money
                        def size(): return len(Money())
                        //- test_bill.py
                        from shop import size
                        def test_size(): assert size() == 1
                        """),
                new Project("src/money.rs", "tests/bill.rs", """
                        //- src/money.rs
                        impl std::ops::Add for Money {
                            fn add(self, other: Money) -> Money { other } }
                        impl Priced for Money { fn cents(&self) {} }
                        pub trait Priced { fn cents(&self); }
                        pub struct Money;
                        //- Cargo.toml
                        [package]
                        name = "till"
                        //- src/lib.rs
                        pub mod money; pub mod shop;
                        //- src/shop.rs
                        pub fn price() -> crate::money::Money { crate::money::Money }
                        //- tests/bill.rs
                        use till::shop::price;
                        #[test] fn adds() { assert_eq!(price() + price(), price()); }
                        """),
                new Project("src/main/Money.kt", "src/test/BillTest.kt", """
                        //- src/main/Money.kt
                        class Money {
                          @Suppress("x") override fun toString() = "1"
                          fun operator(operator: Int, override: Int) = 1
                        }
                        //- src/main/Shop.kt
                        fun label() = "" + Money()
                        //- src/test/BillTest.kt
                        class BillTest { @Test fun labels() { label() } }
                        """),
                new Project("src/money.hpp", "tests/bill_test.cpp", """
                        //- src/money.hpp
                        struct Overdrawn : std::exception {
                          const char* what() const noexcept override { return "overdrawn"; }
                          int cents() const { return 1; }
                        };
                        //- src/shop.hpp
                        #include "money.hpp"
                        inline void pay() { throw Overdrawn(); }
                        //- tests/bill_test.cpp
                        #include "../src/shop.hpp"
                        TEST(Bill, Pays) { pay(); }
                        """),
                new Project("lib/money.rb", "test/bill_test.rb", """
                        //- lib/money.rb
                        class Money
                          def <=>(other) = 0
                          def cents = 1
                        end
                        //- lib/shop.rb
                        class Shop
                          def self.cheapest = [Money.new, Money.new].min
                        end
                        //- test/bill_test.rb
                        class BillTest
                          def test_cheapest = Shop.cheapest
                        end
                        """),
                new Project("src/Money.php", "tests/BillTest.php", """
                        //- src/Money.php
                        <?php class Money {
                          function __toString() { return '1'; }
                          function __construct() {}
                        }
                        //- src/Shop.php
                        <?php function label() { return (string) new Money(); }
                        //- tests/BillTest.php
                        <?php class BillTest { function testLabel() { label(); } }
                        """),
                new Project("src/Money.cs", "tests/BillTests.cs", """
                        //- src/Money.cs
                        class Money {
                          public static implicit operator int(Money money) { return 1; }
                          public int Cents() { return 1; }
                        }
                        //- src/Shop.cs
                        class Shop { public static int Price() { return new Money(); } }
                        //- tests/BillTests.cs
                        class BillTests { [Fact] public void Prices() { Shop.Price(); } }
                        """));
    }

    @ParameterizedTest
    @MethodSource("projects")
    void theListOfCallersSaysThatItMayBeIncomplete(Project project) {
        RepoGraph graph = Repo.plain(root, project.files()).open();

        assertThat(gapsOfCallers(graph, project.source() + ":2")).contains(GAP);
        assertThat(gapsOfCallers(graph, project.source() + ":3")).doesNotContain(GAP);
    }

    @ParameterizedTest
    @MethodSource("projects")
    void aChangeReachesTheTestsThatUseTheType(Project project) {
        RepoGraph graph = Repo.plain(root, project.files()).open();

        assertThat(graph.testTargets(ImpactQuery.of().lines(project.source(), 2, 2))
                        .items())
                .filteredOn(test -> test.chain().size() == 2)
                .extracting(AffectedFile::path)
                .containsExactly(project.test());
    }

    private static List<String> gapsOfCallers(RepoGraph graph, String symbol) {
        return graph.neighbors(NeighborQuery.of(symbol).relation(Relation.CALLS).direction(Direction.IN))
                .gaps();
    }
}
