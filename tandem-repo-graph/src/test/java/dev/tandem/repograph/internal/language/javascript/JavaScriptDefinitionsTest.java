package dev.tandem.repograph.internal.language.javascript;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tandem.repograph.internal.language.Fixture;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class JavaScriptDefinitionsTest {
    private static final String SHOP = """
            //- shop.ts
            export const RATE: number = 0.2, { low, high: top } = limits
            export const total = async (cart: Cart): Promise<number> => {
              const local = 1
              function line() {}
            }
            export interface Priced {
              price: number
              round(digits: number): void
            }
            type Options = { strict: boolean }
            enum Colour { Red = 1, Green }
            @Component({})
            export abstract class Cart<T> extends Base {
              static #count = 0
              onClick = () => {}
              constructor(private readonly owner: User) {}
              get size() { return 1 }
              abstract clear(): void
            }
            namespace Money.Tax { export function rate() {} }
            const api = { list() {}, add: () => {}, size: 3 }
            export default function () {}
            """;

    @Test
    void findsTypeScriptDefinitions() {
        Fixture.of(SHOP).checkDefinitions("shop.ts", """
                CONSTANT RATE 1-1
                CONSTANT low 1-1
                CONSTANT top 1-1
                FUNCTION total 2-5
                FUNCTION line 4-4
                INTERFACE Priced 6-9
                FIELD Priced.price 7-7
                METHOD Priced.round 8-8
                TYPE_ALIAS Options 10-10
                FIELD Options.strict 10-10
                ENUM Colour 11-11
                CONSTANT Colour.Red 11-11
                CONSTANT Colour.Green 11-11
                CLASS Cart 12-19
                FIELD Cart.#count 14-14
                METHOD Cart.onClick 15-15
                METHOD Cart.constructor 16-16
                FIELD Cart.owner 16-16
                METHOD Cart.size 17-17
                METHOD Cart.clear 18-18
                MODULE Money 20-20
                MODULE Money.Tax 20-20
                FUNCTION Money.Tax.rate 20-20
                CONSTANT api 21-21
                METHOD api.list 21-21
                METHOD api.add 21-21
                FUNCTION default 22-22
                """);
    }

    @Test
    void signaturesLeaveOutDecoratorsBodiesAndValues() {
        assertThat(Fixture.of(SHOP).signatures("shop.ts"))
                .contains(
                        "RATE: number",
                        "export const total = async (cart: Cart): Promise<number>",
                        "export abstract class Cart<T> extends Base",
                        "static #count",
                        "const api");
    }

    @Test
    void findsWhatAssignmentsDefine() {
        Fixture.of("""
                //- old.js
                const fs = require('fs')
                function Lamp() {}
                Lamp.prototype.turnOn = function () {}
                Lamp.create = () => new Lamp()
                exports.dim = function () {}
                module.exports.LIMIT = 3
                class Room {
                  constructor() { this.lamp = null; this.enter = this.enter.bind(this) }
                  enter() { this.lamp = new Lamp() }
                }
                """).checkDefinitions("old.js", """
                FUNCTION Lamp 2-2
                METHOD Lamp.turnOn 3-3
                METHOD Lamp.create 4-4
                FUNCTION dim 5-5
                CONSTANT LIMIT 6-6
                CLASS Room 7-10
                METHOD Room.constructor 8-8
                FIELD Room.lamp 8-8
                METHOD Room.enter 9-9
                """);
    }

    @Test
    void aSyntaxErrorLosesOnlyTheBrokenPart() {
        for (String path : List.of("a.js", "a.ts", "a.tsx")) {
            Fixture broken = Fixture.of(Map.of(path, """
                    function before() {}
                    class Lamp {
                      broken() { let x = = 3 ) }
                      on() {}
                    }
                    function after() {}
                    """));
            assertThat(broken.definitions(path))
                    .contains("FUNCTION before 1-1", "METHOD Lamp.on 4-4", "FUNCTION after 6-6");
        }
    }
}
