package dev.tandem.repograph.internal.language.java;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tandem.repograph.internal.language.Fixture;
import org.junit.jupiter.api.Test;

class JavaDefinitionsTest {
    @Test
    void everyKindOfDeclarationHasItsKindOwnerAndLines() {
        Fixture.of("""
                //- co/Shop.java
                package co;
                @Deprecated
                public class Shop<T> {
                  static final int LIMIT = 1;
                  private int a, b[];
                  Shop() {}
                  void open() {
                    class Local {}
                    new Thread() { public void run() {} };
                  }
                  enum Size { SMALL, LARGE { int cm() { return 1; } } }
                  record Point(int x, int... rest) { Point {} }
                  interface Till { int MAX = 1; void ring(); }
                  @interface Tag { String value() default ""; }
                }
                """).checkDefinitions("co/Shop.java", """
                CLASS Shop 2-15
                CONSTANT Shop.LIMIT 4-4
                FIELD Shop.a 5-5
                FIELD Shop.b 5-5
                METHOD Shop.Shop 6-6
                METHOD Shop.open 7-10
                CLASS Shop.Local 8-8
                METHOD Shop.run 9-9
                ENUM Shop.Size 11-11
                CONSTANT Shop.Size.SMALL 11-11
                CONSTANT Shop.Size.LARGE 11-11
                METHOD Shop.Size.cm 11-11
                CLASS Shop.Point 12-12
                FIELD Shop.Point.x 12-12
                FIELD Shop.Point.rest 12-12
                METHOD Shop.Point.Point 12-12
                INTERFACE Shop.Till 13-13
                CONSTANT Shop.Till.MAX 13-13
                METHOD Shop.Till.ring 13-13
                INTERFACE Shop.Tag 14-14
                METHOD Shop.Tag.value 14-14
                """);
    }

    @Test
    void signaturesLeaveOutAnnotationsCommentsAndValues() {
        assertThat(Fixture.of("""
                //- A.java
                @Entity class A extends B {
                  @Id private String password = "hunter2", other = "x";
                  @Override
                  public <T> List<T> find(
                      int id, // which
                      T other) throws IOException {}
                  enum E { KEY("hunter2") }
                  @interface N { String token() default "hunter2"; }
                }
                """).signatures("A.java"))
                .containsExactly(
                        "class A extends B",
                        "private String password",
                        "private String other",
                        "public <T> List<T> find(int id, T other) throws IOException",
                        "enum E",
                        "KEY",
                        "@interface N",
                        "String token() default");
    }

    @Test
    void syntaxThatTheGrammarLacksLosesNothing() {
        Fixture fixture = Fixture.of("""
                //- A.java
                import module java.base;
                class A {
                  void log(@Nullable Object @Nullable ... parts) {}
                  void after() {}
                }
                """);

        fixture.checkDefinitions("A.java", "CLASS A 2-5\nMETHOD A.log 3-3\nMETHOD A.after 4-4");
        assertThat(fixture.facts("A.java").imports()).isEmpty();
    }

    @Test
    void aSyntaxErrorLosesOnlyTheBrokenPart() {
        assertThat(Fixture.of("""
                //- A.java
                class A {
                  void before() {}
                  void broken() { int x = = ) ; }
                  void after() {}
                }
                """).definitions("A.java")).contains("METHOD A.before 2-2", "METHOD A.after 4-4");
    }

    @Test
    void aHalfTypedLineLosesOnlyItself() {
        assertThat(Fixture.of("""
                //- A.java
                class A {
                  void typing() {
                    call(new Thread(() -> { other("text
                  }
                  void after() {
                    int x = 1;
                  }
                  class Inner {}
                }
                """).definitions("A.java"))
                .contains("CLASS A 1-9", "METHOD A.after 5-7", "CLASS A.Inner 8-8");
    }

    @Test
    void modulesAndCompactSourceFilesAreRead() {
        Fixture.of("""
                //- module-info.java
                module co.shop { requires java.sql; }
                //- Hello.java
                void main() {}
                """)
                .checkDefinitions("module-info.java", "MODULE co.shop 1-1")
                .checkDefinitions("Hello.java", "FUNCTION main 1-1");
    }
}
