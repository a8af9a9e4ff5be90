package dev.tandem.repograph;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** In each project, {@code total} calls operators from a file that names neither them nor their type. */
class OperatorCallersTest {
    @TempDir
    Path root;

    record Project(String language, List<String> operators, String files) {
        @Override
        public String toString() {
            return language;
        }
    }

    static Stream<Project> projects() {
        return Stream.of(
                new Project(
                        "Python", List.of("__add__", "__rmul__", "__isub__", "__lt__", "__setitem__", "__call__"), """
                        //- money.py
                        class Money:
                            def __add__(self, other): pass
                            def __rmul__(self, other): pass
                            def __isub__(self, other): pass
                            def __lt__(self, other): pass
                            def __setitem__(self, key, value): pass
                            def __call__(self): pass
                        //- shop.py
                        from money import Money
                        def price(): return Money()
                        //- bill.py
                        from shop import price
                        def total():
                            a = price()
                            a + a, 2 * a, a < a, a()
                            a[0] = 1
                            a -= 1
                        """),
                new Project("Rust", List.of("add", "sub_assign", "neg", "index"), """
                        //- Cargo.toml
                        [package]
                        name = "till"
                        //- src/lib.rs
                        mod money; mod shop; mod bill;
                        //- src/money.rs
                        pub struct Money;
                        impl Add for Money { fn add(self, other: Money) -> Money { other } }
                        impl SubAssign for Money { fn sub_assign(&mut self, other: Money) {} }
                        impl Neg for Money { fn neg(self) -> Money { self } }
                        impl Index<usize> for Money { fn index(&self, at: usize) -> &u8 { &0 } }
                        //- src/shop.rs
                        pub fn price() -> crate::money::Money { crate::money::Money }
                        //- src/bill.rs
                        use crate::shop::price;
                        fn total() { let mut a = price(); a -= price() + price(); -price(); price()[0]; }
                        """),
                new Project("Kotlin", List.of("equals", "compareTo", "get"), """
                        //- Money.kt
                        class Money : Comparable<Money> {
                          override fun equals(other: Any?) = true
                          override fun compareTo(other: Money) = 0
                        }
                        //- Rates.java
                        class Rates { int get(int day) { return 1; } }
                        //- Shop.kt
                        fun price(): Money = Money()
                        fun today(): Rates = Rates()
                        //- Bill.kt
                        fun total() = listOf(price() == price(), price() < price(), today()[0])
                        """),
                new Project("Scala", List.of("apply", "+"), """
                        //- Money.scala
                        class Money {
                          def apply(day: Int): Int = day
                          def +(other: Money): Money = other
                        }
                        //- Shop.scala
                        object Shop { def price: Money = new Money }
                        //- Bill.scala
                        object Bill { def total(): Int = { val a = Shop.price; a + a; a(1) } }
                        """),
                new Project("C++", List.of("operator+"), """
                        //- money.hpp
                        struct Money { Money operator+(Money other) { return other; } };
                        //- shop.hpp
                        #include "money.hpp"
                        Money price();
                        //- bill.cpp
                        #include "shop.hpp"
                        void total() { price() + price(); }
                        """),
                new Project("Ruby", List.of("+"), """
                        //- money.rb
                        class Money
                          def +(other) = other
                        end
                        //- shop.rb
                        class Shop
                          def self.price = Money.new
                        end
                        //- bill.rb
                        def total = Shop.price + Shop.price
                        """),
                new Project("PHP", List.of("__"), """
                        //- helpers.php
                        <?php function __($key) { return $key; }
                        //- bill.php
                        <?php function total() { return __('sum'); }
                        """));
    }

    @ParameterizedTest
    @MethodSource("projects")
    void theCallerIsFoundFromEachOperator(Project project) {
        RepoGraph graph = Repo.plain(root, project.files()).open();

        assertThat(project.operators())
                .allSatisfy(operator -> assertThat(graph.neighbors(NeighborQuery.of(operator)
                                        .relation(Relation.CALLS)
                                        .direction(Direction.IN))
                                .items())
                        .extracting(Neighbor::node)
                        .singleElement()
                        .asString()
                        .endsWith("total"));
    }

    @Test
    void aChangedFileAffectsTheCallersOfItsFunctionWithoutLetters() {
        RepoGraph graph = Repo.plain(root, """
                //- helpers.php
                <?php function __($key) { return $key; } function today() {}
                //- bill.php
                <?php function total() { return __('sum'); }
                """).open();

        assertThat(Repo.paths(graph.impact(ImpactQuery.of("helpers.php")).directlyAffected()))
                .containsExactly("bill.php");
    }

    @Test
    void aChangedOperatorAffectsItsCallersThoughItsOwnFileCallsItToo() {
        RepoGraph graph = Repo.plain(root, """
                //- money.py
                class Money:
                    def __add__(self, other): pass
                    def doubled(self): return self + self
                //- shop.py
                from money import Money
                def price(): return Money()
                //- bill.py
                from shop import price
                def total(): return price() + price()
                """).open();

        assertThat(Repo.paths(
                        graph.impact(ImpactQuery.of().lines("money.py", 2, 2)).directlyAffected()))
                .containsExactly("bill.py");
    }
}
