package dev.tandem.repograph.internal.language;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** A function is broken in each way that typing breaks one, and every other definition must stay as it was. */
class HalfTypedCodeTest {
    private static final String FILES = """
            //- A.java
            class A {
                void typing(int a)
                        throws Exception {
                    $
                    first(a);
                }

                String after() {
                    return "x";
                }

                int last = 1;
            }
            //- a.kt
            class A :
              B(),
              C {
              fun typing(a: Int) {
                $
                first(a)
              }

              fun after(): String {
                return "x"
              }

              val last = 1
            }
            //- a.ts
            class A {
              typing(a: number) {
                $
                first(a)
              }

              after() {
                return "x"
              }
            }
            function last() {}
            //- a.go
            package a

            func typing(a int) {
            \t$
            \tfirst(a)
            }

            func after() string {
            \treturn "x"
            }

            func last() {}
            //- a.rs
            impl A {
                fn typing(a: i32) {
                    $
                    first(a);
                }

                #[inline]
                fn after<'a>() -> &'a str {
                    "x"
                }
            }
            fn last() {}
            //- a.cs
            class A
            {
                void typing(int a)
                {
                    $
                    first(a);
                }

                string after()
                {
                    return "x";
                }

                int last = 1;
            }
            //- a.c
            void typing(int a) {
              $
              first(a);
            }

            char *after(void) {
              return "x";
            }

            int last = 1;
            //- a.cc
            namespace n {
            class A {
             public:
              void typing(int a) {
                $
                first(a);
              }

             private:
              char *after() {
                return "x";
              }
            };
            int last = 1;
            }
            //- a.php
            <?php
            class A
            {
                function typing($a)
                {
                    $
                    first($a);
                }

                function after()
                {
                    return "x";
                }
            }
            function last() {}
            //- a.py
            class A:
                def typing(self, a):
                    $
                    first(a)

                def after(self):
                    return "x"

            def last():
                pass
            //- a.rb
            class A
              def typing(a)
                $
                first(a)
              end

              def after
                "x"
              end
            end
            def last; end
            """;

    private static final List<String> LINES = List.of("f(a, ", "f(g(1);", "x = [1, ", "f(a, {", "f(\"abc", "f('abc");

    static Stream<Arguments> cases() {
        return Fixture.files(FILES).entrySet().stream().flatMap(file -> {
            String sound = typed(file.getValue(), "");
            return broken(file.getKey(), file.getValue()).map(text -> arguments(file.getKey(), sound, text));
        });
    }

    private static Stream<String> broken(String path, String template) {
        String sound = typed(template, "");
        Stream<String> lines = LINES.stream().map(line -> typed(template, line));
        String openHeader = sound.replaceFirst("(typing\\([^)]*)\\)", "$1");
        if (path.endsWith(".py")) {
            return Stream.concat(lines, Stream.of(openHeader));
        }
        String openBlock = typed(template, path.endsWith(".rb") ? "if x" : "if (x) {");
        String noCloser = sound.replaceFirst("(first.*\n).*", "$1");
        return Stream.concat(lines, Stream.of(openHeader, openBlock, noCloser));
    }

    private static String typed(String template, String line) {
        return template.replace("$\n", line + "\n");
    }

    @ParameterizedTest(name = "{0} {index}")
    @MethodSource("cases")
    void otherDefinitionsKeepTheirOwnersAndLines(String path, String sound, String broken) {
        assertThat(broken).isNotEqualTo(sound);
        List<String> others = Fixture.of(Map.of(path, sound)).definitions(path).stream()
                .filter(each -> each.contains("after") || each.contains("last"))
                .toList();

        assertThat(others).hasSize(2);
        assertThat(Fixture.of(Map.of(path, broken)).definitions(path))
                .as(broken)
                .containsAll(others);
    }

    @Test
    void aMethodWithoutItsClosingBraceKeepsItsCalls() {
        Fixture.of("""
                //- A.java
                class A {
                    void typing() {
                        if (ready()) {
                            run();

                    boolean ready() { return true; }
                    void run() { ready(); }
                }
                """).checkCalls("A.java", """
                A.typing -> A.java:6 A.ready
                A.typing -> A.java:7 A.run
                A.run -> A.java:6 A.ready
                """);
    }
}
