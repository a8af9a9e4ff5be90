package dev.tandem.repograph.internal.language.go;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tandem.repograph.Relation;
import dev.tandem.repograph.internal.language.Fixture;
import org.junit.jupiter.api.Test;

class GoTest {
    @Test
    void definitionsHaveOwnersLinesAndSignaturesWithoutValues() {
        Fixture fixture = Fixture.of("""
                //- a.go
                package a
                const Token = "hunter2"
                type Lamp[T any] struct {
                    Base
                    on bool `json:"on"`
                }
                type Switch interface { Flip() error }
                type Watts int
                func (l *Lamp[T]) Flip() error {
                    return nil
                }
                """).checkDefinitions("a.go", """
                CONSTANT Token 2-2
                STRUCT Lamp 3-6
                FIELD Lamp.Base 4-4
                FIELD Lamp.on 5-5
                INTERFACE Switch 7-7
                METHOD Switch.Flip 7-7
                TYPE_ALIAS Watts 8-8
                METHOD Lamp.Flip 9-11
                """);
        assertThat(fixture.signatures("a.go"))
                .contains("const Token", "type Lamp[T any] struct", "on bool", "func (l *Lamp[T]) Flip() error");
    }

    @Test
    void callsFollowModulesAliasesResultsAndEmbedding() {
        Fixture.of("""
                //- go.mod
                module co/shop // the shop
                replace co/money => ./third/money
                //- third/money/round.go
                package cash
                func Round() {}
                //- lamp/lamp.go
                package lamp
                type Lamp struct{ base }
                func New() (*Lamp, error) { return nil, nil }
                //- lamp/base.go
                package lamp
                type base struct{}
                func (base) TurnOn() {}
                //- room.go
                package shop
                import (
                    "co/money"
                    light "co/shop/lamp"
                    "os"
                )
                type Room struct{ lamps map[string]*light.Lamp }
                func (r Room) TurnOn() {}
                func (r Room) Enter() {
                    l, _ := light.New()
                    l.TurnOn()
                    for _, each := range r.lamps { each.TurnOn() }
                    cash.Round()
                    os.Stdout.TurnOn()
                }
                """)
                .checkImports("room.go", """
                co/money -> third/money/round.go
                co/shop/lamp -> lamp/lamp.go
                """)
                .checkCalls(
                        "room.go",
                        "Room.Enter -> lamp/lamp.go:3 New\n"
                                + "Room.Enter -> lamp/base.go:3 base.TurnOn\n".repeat(2)
                                + "Room.Enter -> third/money/round.go:2 Round");
    }

    @Test
    void aTestUsesItsPackageAndBuildVariantsAreAmbiguous() {
        Fixture.of("""
                //- sum.go
                package a
                func Sum() {}
                //- open_linux.go
                package a
                func open() {}
                //- open_windows.go
                package a
                func open() {}
                //- sum_test.go
                package a
                func TestSum() { Sum(); open(); Sum := other; Sum() }
                """).checkCalls("sum_test.go", """
                TestSum -> sum.go:2 Sum
                TestSum -> open_linux.go:2 open (ambiguous)
                TestSum -> open_windows.go:2 open (ambiguous)
                """);
    }

    @Test
    void aTypeExtendsTheInterfacesThatItSatisfies() {
        Fixture.of("""
                //- a.go
                package a
                type Switch interface { Flip(n int) }
                type Lamp struct{}
                func (Lamp) Flip(n int) {}
                type Coin struct{}
                func (Coin) Flip() {}
                """).checkLinks("a.go", Relation.EXTENDS, """
                Lamp -> a.go:2 Switch (inferred)
                Lamp.Flip -> a.go:2 Switch.Flip (inferred)
                """);
    }

    @Test
    void cyclesEndAndABrokenManifestIsReported() {
        Fixture fixture = Fixture.of("""
                //- go.mod
                modul x
                //- util/u.go
                package util
                func Do() {}
                //- a.go
                package a
                import "example.com/x/util"
                type A struct{ B }
                type B struct{ A }
                type C = C
                func broken() { x := := }
                func f(a A, c C) { a.m(); c.m(); util.Do() }
                """).checkCalls("a.go", "f -> util/u.go:2 Do (inferred)");
        assertThat(fixture.linker().problems()).containsExactly("go.mod: no module directive");
    }
}
