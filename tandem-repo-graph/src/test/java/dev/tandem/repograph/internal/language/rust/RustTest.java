package dev.tandem.repograph.internal.language.rust;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tandem.repograph.Relation;
import dev.tandem.repograph.internal.language.Fixture;
import org.junit.jupiter.api.Test;

class RustTest {
    @Test
    void itemsInsideWrappingMacrosAreDefinitions() {
        Fixture.of("""
                //- lib.rs
                cfg_net! {
                    pub struct Lamp { on: bool }
                    impl<'a> Lamp {
                        pub fn glow(&self) -> char { '}' }
                    }
                }
                cfg_if! { if #[cfg(unix)] { fn a() {} } else { fn b() {} } }
                enum Mode { Dim }
                macro_rules! make { () => { fn hidden() {} } }
                fn quoted() { quote! { fn hidden() {} } }
                """).checkDefinitions("lib.rs", """
                STRUCT Lamp 2-2
                FIELD Lamp.on 2-2
                IMPL Lamp 3-5
                METHOD Lamp.glow 4-4
                FUNCTION a 7-7
                FUNCTION b 7-7
                ENUM Mode 8-8
                CONSTANT Mode.Dim 8-8
                FUNCTION make 9-9
                FUNCTION quoted 10-10
                """);
    }

    @Test
    void pathsFollowCratesModulesAndReExports() {
        Fixture.of("""
                //- Cargo.toml
                [workspace.dependencies]
                light = { path = "crates/lamps", package = "co-lamps" }
                //- crates/lamps/Cargo.toml
                [package]
                name = "co-lamps"
                edition = "2021"
                //- crates/lamps/src/lib.rs
                mod make;
                #[path = "other/bulb.rs"] mod inner;
                pub use inner::*;
                pub use make::make;
                //- crates/lamps/src/make.rs
                pub fn make() -> Option<Box<crate::Lamp>> { None }
                //- crates/lamps/src/other/bulb.rs
                pub struct Lamp { len: usize }
                impl Lamp { pub fn len(&self) {} }
                //- app/Cargo.toml
                [package]
                name = "app"
                edition = "2021"
                [dependencies]
                light.workspace = true
                //- app/src/main.rs
                use light::{make as build, Lamp};
                fn main(all: Vec<Lamp>) {
                    if let Some(lamp) = build() { lamp.len(); }
                    assert!(build().unwrap().len());
                    all.len();
                    all.iter().map(|each| each.len());
                }
                """).checkImports("app/src/main.rs", """
                light::make -> crates/lamps/src/make.rs
                light::Lamp -> crates/lamps/src/other/bulb.rs
                """).checkCalls("app/src/main.rs", """
                main -> crates/lamps/src/make.rs:1 make
                main -> crates/lamps/src/other/bulb.rs:2 Lamp.len
                main -> crates/lamps/src/make.rs:1 make
                main -> crates/lamps/src/other/bulb.rs:2 Lamp.len
                main -> crates/lamps/src/other/bulb.rs:2 Lamp.len
                """);
    }

    @Test
    void methodsComeFromImplsTraitsAndDeref() {
        Fixture.of("""
                //- lib.rs
                trait Glow { fn glow(&self); fn blink(&self) {} }
                struct Lamp;
                impl Glow for Lamp { fn glow(&self) {} }
                struct Shade<T>(T);
                impl<T> Deref for Shade<T> { type Target = T; }
                fn f<G: Glow>(shade: Shade<Lamp>, any: G) {
                    shade.glow();
                    shade.0.blink();
                    any.glow();
                }
                """).checkCalls("lib.rs", """
                f -> lib.rs:3 Lamp.glow
                f -> lib.rs:1 Glow.blink
                f -> lib.rs:1 Glow.glow
                """).checkLinks("lib.rs", Relation.EXTENDS, """
                Lamp -> lib.rs:1 Glow
                Lamp.glow -> lib.rs:1 Glow.glow
                """);
    }

    @Test
    void cyclesEndAndABrokenManifestIsReported() {
        Fixture fixture = Fixture.of("""
                //- Cargo.toml
                [package
                //- src/lib.rs
                mod a { pub use super::b::*; pub use super::b::x; }
                mod b { pub use super::a::*; pub use super::a::x; pub fn real() {} }
                fn broken() { let = ; }
                fn f() { a::x(); a::missing(); a::real(); }
                """).checkCalls("src/lib.rs", "f -> src/lib.rs:2 b.real");
        assertThat(fixture.linker().problems()).singleElement().asString().startsWith("Cargo.toml: is not valid TOML");
    }
}
