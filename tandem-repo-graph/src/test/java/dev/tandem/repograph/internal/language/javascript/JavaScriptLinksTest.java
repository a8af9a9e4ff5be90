package dev.tandem.repograph.internal.language.javascript;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tandem.repograph.Relation;
import dev.tandem.repograph.internal.language.Fixture;
import java.util.List;
import org.junit.jupiter.api.Test;

class JavaScriptLinksTest {
    private static final String LAMP = """
            //- lamp.ts
            export class Lamp {
              turnOn(): this { return this }
            }
            export class Fan { turnOn() {} }
            """;

    @Test
    void aBarrelPassesOnADefaultExport() {
        Fixture.of("""
                //- ui/badge.ts
                export default function () {}
                //- ui/index.ts
                export { default as badge } from './badge'
                //- ui/page.ts
                import { badge } from '.'
                export const page = () => badge()
                """).checkCalls("ui/page.ts", "page -> ui/badge.ts:1 default");
    }

    @Test
    void renamedAndNamespaceImportsLeadToTheOriginal() {
        Fixture.of("""
                //- lib.ts
                export function original() {}
                export function other() {}
                //- all.ts
                export * from './lib'
                export * as lib from './lib'
                //- a.ts
                import { original as other } from './lib'
                import * as all from './all'
                other()
                all.original()
                all.lib.other()
                async function lazy() { const { other: late } = await import('./all'); late() }
                """).checkCalls("a.ts", """
                <file> -> lib.ts:1 original
                <file> -> lib.ts:1 original
                <file> -> lib.ts:2 other
                lazy -> lib.ts:2 other
                """);
    }

    @Test
    void commonJsExportsOfEveryShape() {
        Fixture.of("""
                //- one.js
                module.exports = function build() {}
                //- many.js
                function a() {}
                module.exports = { a, b() {} }
                //- app.js
                var app = exports = module.exports = {}
                app.use = function () { this.listen() }
                app.listen = function () {}
                //- lamp.js
                function Lamp() {}
                Lamp.prototype.on = function () { return this }
                exports.Lamp = Lamp
                //- main.js
                const one = require('./one'), { a } = require('./many'), Lamp = require('./lamp').Lamp
                one()
                a()
                require('./many').b()
                require('./app').use()
                new Lamp().on()
                """).checkCalls("main.js", """
                        <file> -> one.js:1 build
                        <file> -> many.js:1 a
                        <file> -> many.js:2 b
                        <file> -> app.js:2 app.use
                        <file> -> lamp.js:1 Lamp
                        <file> -> lamp.js:2 Lamp.on
                        """).checkCalls("app.js", "app.use -> app.js:3 app.listen");
    }

    @Test
    void typesDecideBetweenMethodsOfOneName() {
        List<String> ways = List.of(
                "class Room { constructor(private lamp: Lamp) {} turnOn() {} enter() { this.lamp.turnOn() } }",
                "function f(lamp?: Readonly<Lamp> | null) { lamp?.turnOn() }",
                "function f({ a: [lamp] }: { a: Lamp[] }) { lamp.turnOn() }",
                "function f(all: Lamp[]) { all.filter(Boolean).forEach((lamp) => lamp.turnOn()) }",
                "function f(all: Map<string, Lamp>) { for (const [, lamp] of all) lamp.turnOn() }",
                "function f(all: Record<string, Lamp>) { Object.values(all)[0].turnOn() }",
                "async function f(later: () => Promise<Lamp>) { (await later()).turnOn() }",
                "function f<T extends Lamp>(lamp: T) { lamp.turnOn() }",
                "interface Box<T> { held: T } function f(box: Box<Lamp>) { box.held.turnOn() }",
                "function f(same: <T>(x: T) => T, lamp: Lamp) { same(lamp).turnOn() }",
                "interface Hooks { lit(lamp: Lamp): void } const hooks: Hooks = { lit(lamp) { lamp.turnOn() } }",
                "type A = { lamp: Fan }; type B = Omit<A, 'lamp'> & { lamp: Lamp }; (x as B['lamp']).turnOn()",
                "function f(x: unknown) { if (x instanceof Lamp) x.turnOn() }",
                "function f() { const g = () => lamp.turnOn(); const lamp = x as Lamp }",
                "function f() { let lamp; before(() => { lamp = x as Lamp }); it(() => lamp.turnOn()) }");
        for (String way : ways) {
            assertThat(Fixture.of(LAMP + "//- a.ts\nimport { Lamp, Fan } from './lamp'\n" + way)
                            .calls("a.ts"))
                    .as(way)
                    .singleElement()
                    .asString()
                    .endsWith("-> lamp.ts:2 Lamp.turnOn");
        }
    }

    @Test
    void overloadsWithoutSemicolonsTypeACallback() {
        Fixture.of(LAMP + """
                //- a.ts
                import { Lamp } from './lamp'
                interface Each {
                  <T>(visit: (lamp: Lamp) => T): Array<T>
                  // With a filter.
                  <
                    T
                  >(name: string, visit: (lamp: Lamp) => T): Array<T>
                }
                function f(each: Each) { each('a', (lamp) => lamp.turnOn()) }
                """).checkCalls("a.ts", "f -> lamp.ts:2 Lamp.turnOn");
    }

    @Test
    void jsDocTypesCountInJavaScript() {
        List<String> ways = List.of(
                "/** @param {?Lamp} lamp The lamp. */ export function f(lamp) { lamp.turnOn() }",
                "/** @param {Array<Lamp>} [all] */ const f = (all = []) => all[0].turnOn()",
                "/** @param {import('./lamp').Lamp} lamp */ exports.f = function (lamp) { lamp.turnOn() }",
                "class A { constructor() { /** @type {Object<string, Lamp>} */ this.a = {} } f() { this.a[k].turnOn() } }",
                "/** @typedef {Object} Set2\n * @property {Lamp[]} all */ /** @type {Set2} */ let s; s.all[0].turnOn()",
                "/** @import { Lamp as Bulb } from './lamp' */ (/** @type {Bulb} */ (x)).turnOn()");
        for (String way : ways) {
            assertThat(Fixture.of(LAMP + "//- a.js\nimport { Lamp } from './lamp';\n" + way)
                            .calls("a.js"))
                    .as(way)
                    .singleElement()
                    .asString()
                    .endsWith("-> lamp.ts:2 Lamp.turnOn");
        }
    }

    @Test
    void globalDeclarationsAreGuesses() {
        Fixture.of("""
                //- env.d.ts
                interface ImportMeta { reload(): void }
                //- setup.ts
                export function hidden() {}
                declare global { function track(): void }
                //- a.ts
                import.meta.reload()
                track()
                hidden()
                """).checkCalls("a.ts", """
                <file> -> env.d.ts:1 ImportMeta.reload (inferred)
                <file> -> setup.ts:2 track (inferred)
                """);
    }

    @Test
    void aGuessSaysSo() {
        Fixture.of(LAMP + """
                //- dim.ts
                export class Dimmer { dim() {} push() {} }
                //- a.ts
                import { Lamp, Fan } from './lamp'
                import outside from 'outside'
                function f(thing: any, either: Lamp | Fan) {
                  thing.dim()
                  thing.push()
                  outside.dim()
                  either.turnOn()
                }
                """).checkCalls("a.ts", """
                f -> dim.ts:1 Dimmer.dim (inferred)
                f -> lamp.ts:2 Lamp.turnOn (ambiguous)
                """);
    }

    @Test
    void innerNamesHideOuterOnes() {
        Fixture.of("""
                //- a.js
                function run() {}
                function byParameter(run) { run() }
                function byBlock() { { const run = other; run() } run() }
                function byHoisting() { run(); function run() {} }
                function byLaterConstant() { const later = () => run(); const run = other }
                """).checkCalls("a.js", """
                byBlock -> a.js:1 run
                byHoisting -> a.js:4 run
                """);
    }

    @Test
    void classesExtendOverrideAndConstruct() {
        Fixture.of("""
                //- a.ts
                interface Device { off(): void }
                class Base {
                  constructor() {}
                  on() {}
                  static on() {}
                }
                class Lamp extends Base implements Device {
                  constructor() { super() }
                  on() { super.on(); Lamp.on() }
                  off() {}
                }
                """).checkCalls("a.ts", """
                        Lamp.constructor -> a.ts:3 Base.constructor
                        Lamp.on -> a.ts:4 Base.on
                        Lamp.on -> a.ts:5 Base.on
                        """).checkLinks("a.ts", Relation.EXTENDS, """
                        Lamp -> a.ts:2 Base
                        Lamp -> a.ts:1 Device
                        Lamp.on -> a.ts:4 Base.on
                        Lamp.off -> a.ts:1 Device.off
                        """);
    }

    @Test
    void jsxCallsComponentsAndNotTags() {
        Fixture.of("""
                //- a.tsx
                const Badge = () => <b />
                function div() {}
                const SIZE = 1
                const Page = () => <div><Badge size={SIZE}></Badge></div>
                """)
                .checkCalls("a.tsx", "Page -> a.tsx:1 Badge")
                .checkLinks("a.tsx", Relation.REFERENCES, "Page -> a.tsx:3 SIZE");
    }

    @Test
    void cyclesEnd() {
        Fixture.of("""
                //- a.ts
                export * from './b'
                export { loop } from './b'
                import { B, loop, nowhere, real } from './b'
                export class A extends B { run() { this.missing(); loop(); nowhere(); real() } }
                type Wide<T> = { next: Wide<[T, T]> }
                type Self = Self | Self[]
                function f<T extends U, U extends T>(t: T, w: Wide<A>, s: Self) { t.x(); w.next.next.x(); s.x() }
                const p = q, q = p
                p.x()
                //- b.ts
                export * from './a'
                export * from './c'
                export { loop } from './a'
                import { A } from './a'
                export class B extends A {}
                //- c.ts
                export function real() {}
                """).checkCalls("a.ts", "A.run -> c.ts:1 real");
    }
}
