package dev.tandem.repograph.internal.language.csharp;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tandem.repograph.internal.language.Fixture;
import org.junit.jupiter.api.Test;

class CSharpTest {
    @Test
    void definitionsSurviveConditionalsAndLeaveOutValues() {
        Fixture fixture = Fixture.of("""
                //- A.cs
                namespace Co.Light;
                [Serializable]
                public class Lamp
                #if FULL
                    : Base
                #else
                    : Other
                #endif
                {
                    const string Key = "hunter2";
                    public int Watts { get; set; }
                    public Lamp() {}
                }
                record Bulb(int Size);
                """).checkDefinitions("A.cs", """
                MODULE Co.Light 1-14
                CLASS Lamp 2-13
                CONSTANT Lamp.Key 10-10
                FIELD Lamp.Watts 11-11
                METHOD Lamp.Lamp 12-12
                CLASS Bulb 14-14
                FIELD Bulb.Size 14-14
                """);
        assertThat(fixture.signatures("A.cs")).contains("public class Lamp : Base", "const string Key");
    }

    @Test
    void callsFollowUsingsPartialTypesOverloadsAndExtensions() {
        Fixture.of("""
                //- Lamp.cs
                namespace Co.Light { public partial class Lamp { public void Dim(int n) {} } }
                //- Lamp.More.cs
                namespace Co.Light { partial class Lamp { public void Dim(string s) {} } }
                //- Unused.cs
                namespace Co.Light { class Unused {} }
                //- Other.cs
                namespace Other { class Lamp { public void Dim(int n) {} } }
                //- Tools.cs
                namespace Co.Tools { static class Ext { public static void Blink(this Light.Lamp l) {} } }
                //- GlobalUsings.cs
                global using Co.Tools;
                //- Room.cs
                using Co.Light;
                class Room {
                    List<Lamp> lamps;
                    async Task<Lamp> Find() => null;
                    async void Enter() {
                        lamps[0].Dim(1);
                        lamps.ForEach(each => each.Dim("low"));
                        var lamp = await Find();
                        lamp?.Blink();
                    }
                }
                """).checkImports("Room.cs", """
                Co.Light -> Lamp.More.cs
                Co.Light -> Lamp.cs
                """).checkCalls("Room.cs", """
                Room.Enter -> Lamp.cs:1 Lamp.Dim
                Room.Enter -> Lamp.More.cs:1 Lamp.Dim
                Room.Enter -> Room.cs:4 Room.Find
                Room.Enter -> Tools.cs:1 Ext.Blink
                """);
    }

    @Test
    void aNullableValueChoosesItsOwnOverload() {
        Fixture.of("""
                //- A.cs
                class A {
                    void Put(int n) {}
                    void Put(int? n) { Put(n.Value); }
                    void F(int? n) { Put(n); }
                }
                """).checkCalls("A.cs", "A.Put -> A.cs:2 A.Put\nA.F -> A.cs:3 A.Put");
    }

    @Test
    void eachProjectUsesItsOwnCopyAndCyclesEnd() {
        Fixture.of("""
                //- a/a.csproj
                <Project/>
                //- a/Maths.cs
                class Maths { public static void Add() {} }
                //- b/b.csproj
                <Project/>
                //- b/Maths.cs
                class Maths { public static void Add() {} }
                //- b/Use.cs
                class A : B {} class B : A {}
                class Use { void F(A a) { a.Missing(); Maths.Add(); } }
                """).checkCalls("b/Use.cs", "Use.F -> b/Maths.cs:1 Maths.Add");
    }
}
