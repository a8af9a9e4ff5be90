package dev.tandem.repograph.internal.language.kotlin;

import static dev.tandem.repograph.internal.language.jvm.Marks.check;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tandem.repograph.Relation;
import dev.tandem.repograph.internal.language.Fixture;
import dev.tandem.repograph.internal.language.jvm.Marks;
import org.junit.jupiter.api.Test;

/** A comment {@code //N} marks a declaration, and {@code //> N M} lists what the line calls. See {@link Marks}. */
class KotlinTest {
    @Test
    void everyKindOfDeclarationHasItsKindOwnerLinesAndSignature() {
        Fixture fixture = Fixture.of("""
                //- Shop.kt
                @file:JvmName("Shops")
                package co
                typealias Id = Long
                const val TOKEN = "hunter2"
                @Entity data class Shop(val name: String = "hunter2", size: Int) : Base(), Open {
                  constructor() : this("", 1)
                  var open: Boolean = false
                    private set
                  fun `sell it`() {
                    val local = 1
                    fun inner() = local
                  }
                  companion object { const val MAX = 1 }
                }
                enum class Size { SMALL, LARGE }
                fun interface Till { fun ring() }
                object Registry
                fun Shop.close() = Unit
                """);

        fixture.checkDefinitions("Shop.kt", """
                MODULE Shops 1-1
                TYPE_ALIAS Id 3-3
                CONSTANT TOKEN 4-4
                CLASS Shop 5-14
                FIELD Shop.name 5-5
                METHOD Shop.Shop 6-6
                FIELD Shop.open 7-8
                METHOD Shop.sell it 9-12
                FUNCTION Shop.inner 11-11
                CLASS Shop.Companion 13-13
                CONSTANT Shop.Companion.MAX 13-13
                ENUM Size 15-15
                CONSTANT Size.SMALL 15-15
                CONSTANT Size.LARGE 15-15
                INTERFACE Till 16-16
                METHOD Till.ring 16-16
                CLASS Registry 17-17
                FUNCTION close 18-18
                """);
        assertThat(fixture.signatures("Shop.kt"))
                .contains("const val TOKEN", "val name: String", "var open: Boolean", "fun Shop.close()");
    }

    @Test
    void syntaxThatTheGrammarLacksLosesNothing() {
        Fixture.of("""
                //- A.kt
                class Reader
                  @Throws(IOException::class)
                  internal constructor(
                    val source: Source,
                  ) : Closeable by source {
                    fun bits() = 0b0010..<8
                  }
                """).checkDefinitions("A.kt", "CLASS Reader 1-7\nFIELD Reader.source 4-4\nMETHOD Reader.bits 6-6");
    }

    @Test
    void importsLeadToFilesWhateverTheirFolders() {
        Fixture.of("""
                //- Main.kt
                package app
                import co.Lamp as Light
                import co.dim
                import co.parts.*
                import co.Legacy
                fun main() = tighten()
                //- src/Things.kt
                package co
                class Lamp
                //- src/Verbs.kt
                package co
                fun Lamp.dim() {}
                //- src/Parts.kt
                package co.parts
                fun tighten() {}
                //- src/Unused.kt
                package co.parts
                fun loosen() {}
                //- java/co/Legacy.java
                package co; public class Legacy {}
                """).checkImports("Main.kt", """
                co.Lamp -> src/Things.kt
                co.dim -> src/Verbs.kt
                co.parts.* -> src/Parts.kt
                co.Legacy -> java/co/Legacy.java
                """);
    }

    @Test
    void callsFollowReceiversExtensionsAndLambdas() {
        check("""
                //- Things.kt
                package co
                open class Lamp(val watts: Int = 1) { //1
                  open fun name() = "lamp" //2
                  fun bulb() = //3
                    Bulb() //> 8
                  fun set(level: Int, fade: Boolean = false) {} //4
                  fun set(label: String) {} //5
                  companion object {
                    fun make(): Lamp = TODO() //6
                  }
                }
                class Torch : Lamp() { //> 1
                  override fun name() = "torch" //7
                }
                class Bulb { //8
                  fun name() = "bulb" //9
                }
                fun Lamp.dim() {} //10
                fun Bulb.dim() {} //11
                fun wire(block: Bulb.() -> Unit) {} //12
                typealias Light = Lamp
                //- Main.kt
                package app
                import co.*
                import co.dim as fade
                fun use(lamps: List<Light>, name: String) {
                  val lamp = Lamp(watts = 2) //> 1
                  lamp.bulb().name() //> 3 9
                  lamp.set(fade = true, level = 1) //> 4
                  lamp.set(name) //> 5
                  Lamp.make().dim() //> 6 10
                  lamp.bulb().fade() //> 3 11
                  lamps.map { it.bulb() }.first().name() //> 3 9
                  lamps[0].apply { name() }.let(Lamp::bulb) //> 2 3
                  wire { dim() } //> 11 12
                  for (each in lamps) if (each is Torch) each.name() else each.dim() //> 7 10
                  val (first, second) = lamp to Bulb() //> 8
                  if (!second.name().isEmpty()) first.name() //> 9 2
                  library { lamp.name() } //> 2
                }
                """);
    }

    @Test
    void javaAndKotlinCallEachOther() {
        Fixture.of("""
                //- co/Legacy.java
                package co;
                public class Legacy {
                  public Shop getShop() { return null; }
                  void use(Shop shop) {
                    ShopKt.close(shop);
                    shop.getOwner().getShop();
                    Shop.Companion.open();
                    Registry.INSTANCE.clear();
                  }
                }
                //- Shop.kt
                package co
                class Shop(val owner: Legacy) {
                  companion object { fun open() {} }
                }
                object Registry { fun clear() {} }
                fun Shop.close() = owner.shop.close()
                """)
                .checkCalls("co/Legacy.java", """
                        Legacy.use -> Shop.kt:6 close
                        Legacy.use -> Shop.kt:2 Shop.owner
                        Legacy.use -> co/Legacy.java:3 Legacy.getShop
                        Legacy.use -> Shop.kt:3 Shop.Companion.open
                        Legacy.use -> Shop.kt:5 Registry.clear
                        """)
                .checkCalls("Shop.kt", "close -> Shop.kt:6 close")
                .checkLinks("Shop.kt", Relation.REFERENCES, """
                        Shop.owner -> co/Legacy.java:2 Legacy
                        close -> Shop.kt:2 Shop
                        close -> Shop.kt:2 Shop.owner
                        close -> co/Legacy.java:3 Legacy.getShop
                        """);
    }

    @Test
    void cyclesEnd() {
        Fixture.of("""
                //- A.kt
                typealias X = Y
                typealias Y = X
                val a = b.next()
                val b = a.next()
                fun f(x: X) = g(x)
                fun g(y: Y) = f(y)
                """).checkCalls("A.kt", "f -> A.kt:6 g\ng -> A.kt:5 f");
    }
}
