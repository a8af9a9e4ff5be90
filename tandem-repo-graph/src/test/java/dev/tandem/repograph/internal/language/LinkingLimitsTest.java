package dev.tandem.repograph.internal.language;

import static dev.tandem.repograph.internal.language.Numbered.numbered;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tandem.repograph.Relation;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;
import org.junit.jupiter.api.Test;

/** Each project's first file uses something named {@code goal}, which is found only while the project is small. */
class LinkingLimitsTest {
    private static List<String> goals(String project) {
        Fixture fixture = Fixture.of(project);
        String first = project.substring("//- ".length(), project.indexOf('\n'));
        return Arrays.stream(Relation.values())
                .flatMap(relation -> fixture.links(first, relation).stream())
                .filter(link -> link.matches("(?i).* -> .*goal.*"))
                .toList();
    }

    private static void found(int within, int past, IntFunction<String> project) {
        assertThat(goals(project.apply(within))).as("at %s", within).isNotEmpty();
        assertThat(goals(project.apply(past))).as("at %s", past).isEmpty();
    }

    private static void proved(int within, int past, IntFunction<String> project) {
        assertThat(goals(project.apply(within))).as("at %s", within).anyMatch(link -> !link.endsWith(")"));
        assertThat(goals(project.apply(past))).as("at %s", past).allMatch(link -> link.endsWith(")"));
    }

    @Test
    void jvmAncestors() {
        proved(
                127,
                128,
                n -> "//- A.java\nclass A { void f(C0 c) { c.goal(); } }\n" + numbered(n, "class C# extends C@ {}\n")
                        + "class C" + n + " { void goal() {} }");
    }

    @Test
    void jvmOverloads() {
        proved(
                255,
                256,
                n -> "//- A.java\nclass A { void f() { goal(); }\n" + numbered(n, "void goal(T# t) {}\n")
                        + "void goal() {} }");
    }

    @Test
    void jvmChains() {
        proved(
                30,
                150,
                n -> "//- a.kt\nfun f() = v0.goal()\nclass G { fun goal() {} }\n" + numbered(n, "val v# = v@\n")
                        + "val v" + n + " = G()");
    }

    @Test
    void jvmTypeSize() {
        proved(
                64 - 1,
                64,
                n -> "//- A.java\nclass A { void f(P<G%s> p) { p.first.goal(); } }\n".formatted(", G".repeat(n - 1))
                        + "class P<X%s> { X first; } class G { void goal() {} }".formatted(numbered(n - 1, ", Y#")));
    }

    @Test
    void jvmInferredArguments() {
        proved(
                15,
                16,
                n -> "//- A.java\nclass A { <T> T last(%sT t) { return t; }\n".formatted(numbered(n, "int i#, "))
                        + "void f(G g) { last(%sg).goal(); } }\nclass G { void goal() {} }".formatted("0, ".repeat(n)));
    }

    @Test
    void jvmCallsAroundALambda() {
        proved(3, 4 + 1, n -> """
                //- A.java
                class A { <T> F<T> id(F<T> f) { return f; } void take(F<G> f) {} void f() { take(%s); } }
                interface F<T> { void on(T t); } class G { void goal() {} }
                """.formatted("id(".repeat(n - 1) + "g -> g.goal()" + ")".repeat(n - 1)));
    }

    @Test
    void jvmCopies() {
        proved(
                10,
                64,
                n -> """
                //- a/src/main/java/co/A.java
                package co; class A { void f(G g) { g.goal(); } }
                //- a/build.gradle
                dependencies { implementation project(':z') }
                //- settings.gradle
                include 'a', 'z'
                //- z/build.gradle
                //- z/src/main/java/co/G.java
                package co; class G { void goal() {} }
                """
                        + numbered(n, "//- m#/build.gradle\n//- m#/src/main/java/co/G.java\npackage co; class G {}\n"));
    }

    @Test
    void jvmBeans() {
        found(
                64,
                65,
                n -> "//- A.java\nclass A { @Autowired I i; void f() { i.run(); } }\ninterface I { void run(); }\n"
                        + "@Service class Goal implements I { public void run() {} }\n"
                        + numbered(n - 1, "class C# implements I { public void run() {} }\n"));
    }

    @Test
    void scriptChoices() {
        // With this many namesakes, nothing is guessed.
        found(
                8,
                9,
                n -> "//- a.ts\nimport { U } from './u'\nfunction f(x: U) { x.goal() }\n"
                        + "//- u.ts\nimport { G } from './g0'\nexport type U = %s G\n"
                                .formatted(numbered(n - 1, "C# | "))
                        + numbered(n, "class C# {}\n") + numbered(20, "//- g#.ts\nexport class G { goal() {} }\n"));
    }

    @Test
    void scriptSteps() {
        proved(
                20,
                100,
                n -> "//- a.js\nfunction f() { v0.goal() }\nclass G { goal() {} }\n" + numbered(n, "const v# = v@\n")
                        + "const v" + n + " = new G()");
    }

    @Test
    void scriptAncestors() {
        proved(
                20,
                64 + 1,
                n -> "//- a.py\ndef f(c: C0): c.goal()\n" + numbered(n, "class C#(C@): pass\n") + "class C" + n
                        + ":\n  def goal(self): pass");
    }

    @Test
    void scriptGuesses() {
        String caller = "//- a.py\ndef f(x): x.goal_post()\n";
        String method = "//- m#.py\nclass C#:\n  def goal_post(self): pass\n";

        found(4, 5, n -> caller + numbered(n, method));
        found(12, 13, n -> caller + numbered(1, method) + numbered(n - 1, "//- f#.py\ndef goal_post(): pass\n"));
    }

    @Test
    void tsconfigLayers() {
        proved(
                64,
                65,
                n -> "//- a.ts\nimport { goal } from '~'\ngoal()\n//- b.ts\nexport function goal() {}\n"
                        + "//- tsconfig.json\n{\"extends\": \"./t0.json\"}\n"
                        + numbered(n - 2, "//- t#.json\n{\"extends\": \"./t@.json\"}\n")
                        + "//- t%s.json\n{\"compilerOptions\": {\"paths\": {\"~\": [\"./b.ts\"]}}}".formatted(n - 2));
    }

    @Test
    void rubyReopenings() {
        proved(
                10,
                32,
                n -> "//- a.rb\nclass C\n def f = goal()\nend\n" + numbered(n, "//- m#.rb\nclass C; end\n")
                        + "//- z.rb\nmodule M\n def goal; end\nend\nclass C\n include M\nend");
    }

    @Test
    void systemsTargets() {
        found(
                4,
                5,
                n -> "//- a.go\npackage p\nfunc f() { goal() }\n"
                        + numbered(n, "//- v#.go\npackage p\nfunc goal() {}\n"));
    }

    @Test
    void systemsOverloads() {
        found(
                100,
                101,
                n -> "//- a.cs\nclass A { void F() { Goal(); } void Goal() {}\n"
                        + numbered(n - 1, "void Goal(T# t) {}\n") + "}");
    }

    @Test
    void systemsSupertypes() {
        proved(
                60,
                64 + 1,
                n -> "//- a.cs\nclass A { void F(C0 c) { c.Goal(); } }\n" + numbered(n, "class C# : C@ {}\n")
                        + "class C" + n + " { public void Goal() {} }");
    }

    @Test
    void systemsSteps() {
        proved(
                20,
                120,
                n -> "//- a.go\npackage p\nfunc f() { v0.goal() }\ntype G struct{}\nfunc (G) goal() {}\n"
                        + numbered(n, "var v# = v@\n") + "var v" + n + " G\n");
    }

    @Test
    void systemsGuesses() {
        found(
                20,
                21,
                n -> "//- a.rs\nfn f() { run(1, |x| x.goal_post()) }\nstruct G;\nimpl G { fn goal_post(&self) {} }\n"
                        + numbered(n - 1, "//- v#.rs\nfn goal_post() {}\n"));
    }

    @Test
    void goImports() {
        assertThat(Fixture.of("//- go.mod\nmodule m\n//- a.go\npackage p\nimport _ \"m/q\"\n"
                                + numbered(55, "//- q/f#.go\npackage q\n"))
                        .imports("a.go"))
                .hasSize(50);
    }

    @Test
    void rustNamesakes() {
        proved(
                200,
                201,
                n -> "//- lib.rs\nmod more;\npub struct T;\nfn f(t: T) { t.goal() }\n"
                        + "//- more.rs\nuse crate::T;\nimpl T { pub fn goal(&self) {} }\n"
                        + numbered(n - 2, "//- p#/lib.rs\nstruct T;\n"));
    }

    @Test
    void headersSeen() {
        proved(
                1990,
                2000,
                n -> "//- a.c\n#include \"h0.h\"\nvoid f() { goal(); }\n"
                        + numbered(n, "//- h#.h\n%include \"h@.h\"\n").replace('%', '#')
                        + "//- h" + n + ".h\nvoid goal(void);\n//- g.c\nvoid goal(void) {}");
    }
}
