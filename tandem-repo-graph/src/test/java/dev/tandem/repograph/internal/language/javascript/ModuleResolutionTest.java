package dev.tandem.repograph.internal.language.javascript;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tandem.repograph.internal.language.Fixture;
import org.junit.jupiter.api.Test;

class ModuleResolutionTest {
    @Test
    void relativeImportsFindSourcesAndIndexes() {
        Fixture.of("""
                //- a.ts
                import './b.js'
                export * from './c'
                import d = require('./d')
                type E = import('./e').E
                await import(`./logo.svg?raw`)
                import 'react'
                import '../outside'
                //- b.ts
                //- c/index.tsx
                //- d.js
                //- e.d.ts
                //- logo.svg
                """).checkImports("a.ts", """
                ./b.js -> b.ts
                ./c -> c/index.tsx
                ./d -> d.js
                ./e -> e.d.ts
                ./logo.svg?raw -> logo.svg
                """);
    }

    @Test
    void tsconfigAliasesWinOverNamesakes() {
        Fixture.of("""
                //- shop/tsconfig.json
                { // aliases
                  "compilerOptions": { "baseUrl": "./src", "paths": { "~lib/*": ["lib/*"], }, }, }
                //- shop/src/lib/tax.ts
                export function taxRate() {}
                //- shop/src/app/tax.ts
                export function taxRate() {}
                //- shop/src/app/cart.ts
                import { taxRate } from '~lib/tax'
                taxRate()
                """)
                .checkImports("shop/src/app/cart.ts", "~lib/tax -> shop/src/lib/tax.ts")
                .checkCalls("shop/src/app/cart.ts", "<file> -> shop/src/lib/tax.ts:1 taxRate");
    }

    @Test
    void inheritedPathsAreRelativeToTheConfigThatWroteThem() {
        Fixture.of("""
                //- config/base.json
                { "compilerOptions": { "paths": { "@lib": ["../lib/main.ts"] } } }
                //- app/tsconfig.json
                { "files": [], "references": [{ "path": "./tsconfig.app.json" }] }
                //- app/tsconfig.app.json
                { "extends": ["../config/base"], "include": ["src"] }
                //- app/src/a.ts
                import '@lib'
                //- lib/main.ts
                """).checkImports("app/src/a.ts", "@lib -> lib/main.ts");
    }

    @Test
    void workspacePackagesResolveWithoutNodeModules() {
        Fixture.of("""
                //- package.json
                { "workspaces": ["packages/*"] }
                //- packages/money/package.json
                { "name": "@co/money", "exports": { ".": "./dist/index.js", "./round": "./src/rounding.ts" } }
                //- packages/money/src/index.ts
                //- packages/money/src/rounding.ts
                export function round() {}
                //- packages/shop/package.json
                { "name": "shop", "imports": { "#own/*": "./*.ts" } }
                //- packages/shop/round.ts
                export function round() {}
                //- packages/shop/cart.ts
                import { round } from '@co/money/round'
                import '@co/money'
                import '#own/round'
                round()
                """)
                .checkImports("packages/shop/cart.ts", """
                        @co/money/round -> packages/money/src/rounding.ts
                        @co/money -> packages/money/src/index.ts (inferred)
                        #own/round -> packages/shop/round.ts
                        """)
                .checkCalls("packages/shop/cart.ts", "<file> -> packages/money/src/rounding.ts:1 round");
    }

    @Test
    void conditionalExportsTellImportFromRequire() {
        Fixture.of("""
                //- pnpm-workspace.yaml
                packages: [lib]
                //- lib/package.json
                { "name": "lib", "exports": { "import": "./a.mjs", "require": "./a.cjs" } }
                //- lib/a.mjs
                //- lib/a.cjs
                //- new.js
                import 'lib'
                //- old.js
                require('lib')
                """).checkImports("new.js", "lib -> lib/a.mjs").checkImports("old.js", "lib -> lib/a.cjs");
    }

    @Test
    void brokenBuildFilesAreReportedAndResolutionGoesOn() {
        Fixture fixture = Fixture.of("""
                //- tsconfig.json
                { "compilerOptions":
                  { "paths" oops
                //- package.json
                []
                //- pnpm-workspace.yaml
                packages: [a,
                //- deep/package.json
                %s
                //- loop/tsconfig.json
                { "extends": "./other.json" }
                //- loop/other.json
                { "extends": ["./tsconfig.json", "./gone.json"] }
                //- a.ts
                import './b'
                import 'c'
                //- b.ts
                """.formatted("[".repeat(100_000))).checkImports("a.ts", "./b -> b.ts");
        assertThat(fixture.linker().problems())
                .containsExactly(
                        "deep/package.json: is not valid JSON at line 1",
                        "loop/other.json: extends ./gone.json, which is not in the repository",
                        "loop/tsconfig.json: extends itself",
                        "package.json: expected an object at the top level",
                        "pnpm-workspace.yaml: is not valid YAML at line 1",
                        "tsconfig.json: is not valid JSON at line 2");
    }
}
