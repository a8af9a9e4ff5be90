package dev.tandem.repograph.internal.language.php;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tandem.repograph.Relation;
import dev.tandem.repograph.internal.language.Fixture;
import org.junit.jupiter.api.Test;

class PhpTest {
    @Test
    void findsDefinitionsWithOwnersAndLines() {
        Fixture fixture = Fixture.of("""
                //- shop.php
                <h1>Shop</h1><?php
                namespace Co\\Shop;
                const RATE = 0.2;
                define('DEBUG', true);
                interface Priced { function price(): int; }
                trait Named { public $name = 'x', $title; }
                enum Colour: int { case Red = 1; }
                #[Entity]
                final class Cart implements Priced {
                    const LIMIT = 10;
                    public function __construct(private User $owner) {}
                }
                function pay(Cart $cart): void {}
                """).checkDefinitions("shop.php", """
                CONSTANT RATE 3-3
                CONSTANT DEBUG 4-4
                INTERFACE Priced 5-5
                METHOD Priced.price 5-5
                TRAIT Named 6-6
                FIELD Named.name 6-6
                FIELD Named.title 6-6
                ENUM Colour 7-7
                CONSTANT Colour.Red 7-7
                CLASS Cart 8-12
                CONSTANT Cart.LIMIT 10-10
                METHOD Cart.__construct 11-11
                FIELD Cart.owner 11-11
                FUNCTION pay 13-13
                """);
        assertThat(fixture.signatures("shop.php"))
                .contains(
                        "const RATE", "$name", "final class Cart implements Priced", "function pay(Cart $cart): void");
    }

    @Test
    void importsFollowComposerDeclarationsAndPaths() {
        Fixture.of("""
                //- composer.json
                { "autoload": { "psr-4": { "Co\\\\": "src/" } } }
                //- src/Tax/Rate.php
                //- legacy.php
                <?php namespace Old; class Money {} function round() {}
                //- web/index.php
                <?php
                use Co\\{Tax\\Rate as R};
                use Old\\Money, Psr\\Log\\LoggerInterface;
                use function Old\\round;
                require_once __DIR__ . '/../legacy.php';
                """).checkImports("web/index.php", """
                Co\\Tax\\Rate -> src/Tax/Rate.php
                Old\\Money -> legacy.php
                Old\\round -> legacy.php
                ./../legacy.php -> legacy.php
                """);
    }

    @Test
    void callsFollowNamespacesTypesAndTraits() {
        Fixture.of("""
                //- lib.php
                <?php
                namespace Light {
                    class Lamp { function turnOn(): static {} static function make(): self {} }
                    trait Lit { function glow() {} }
                }
                namespace { function helper() {} class Lamp { function turnOn() {} } }
                namespace Home { class Base { function enter() {} } }
                //- room.php
                <?php
                namespace Home;
                use Light\\Lamp as Bulb;
                class Room extends Base {
                    use \\Light\\Lit;
                    private $lamp;
                    function __construct(Bulb $lamp) { $this->lamp = $lamp; }
                    function lamp() {}
                    function enter($guest) {
                        $this->lamp->turnOn();
                        Bulb::make()?->turnOn();
                        $this->glow();
                        parent::enter();
                        helper();
                        $guest->glow();
                        new Lamp();
                    }
                }
                """).checkCalls("room.php", """
                        Room.enter -> lib.php:3 Lamp.turnOn
                        Room.enter -> lib.php:3 Lamp.make
                        Room.enter -> lib.php:3 Lamp.turnOn
                        Room.enter -> lib.php:4 Lit.glow
                        Room.enter -> lib.php:7 Base.enter
                        Room.enter -> lib.php:6 helper
                        Room.enter -> lib.php:4 Lit.glow (inferred)
                        """).checkLinks("room.php", Relation.EXTENDS, """
                        Room -> lib.php:7 Base
                        Room -> lib.php:4 Lit
                        Room.enter -> lib.php:7 Base.enter
                        """);
    }

    @Test
    void docCommentsTypeWhatDeclarationsDoNot() {
        Fixture.of("""
                //- a.php
                <?php
                class Fan { function on() {} }
                class Lamp { function on() {} }
                class Room {
                    /** @var Lamp|null */
                    private $lamp;
                    /** @param array<string, Lamp> $all Every lamp. */
                    function enter(array $all) {
                        $this->lamp->on();
                        foreach ($all as $name => $lamp) { $lamp->on(); }
                    }
                }
                """).checkCalls("a.php", """
                Room.enter -> a.php:3 Lamp.on (inferred)
                Room.enter -> a.php:3 Lamp.on (inferred)
                """);
    }

    @Test
    void cyclesEndAndABrokenComposerFileIsReported() {
        Fixture fixture = Fixture.of("""
                //- composer.json
                { oops
                //- a.php
                <?php
                class A extends B { function run() { $this->missing(); $this->stop(); } }
                class B extends A { function stop() {} }
                """).checkCalls("a.php", "A.run -> a.php:3 B.stop");
        assertThat(fixture.linker().problems()).containsExactly("composer.json: is not valid JSON at line 1");
    }

    @Test
    void aSyntaxErrorLosesOnlyTheBrokenPart() {
        Fixture broken = Fixture.of("""
                //- a.php
                <?php
                class Lamp {
                    function broken() { $x = = 3 ); }
                    function on() {}
                }
                function after() {}
                """);
        assertThat(broken.definitions("a.php")).contains("METHOD Lamp.on 4-4", "FUNCTION after 6-6");
    }
}
