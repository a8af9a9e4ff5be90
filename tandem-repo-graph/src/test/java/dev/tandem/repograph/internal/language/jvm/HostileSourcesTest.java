package dev.tandem.repograph.internal.language.jvm;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tandem.repograph.internal.language.Fixture;
import dev.tandem.repograph.internal.language.Linker;
import dev.tandem.repograph.internal.language.MemorySources;
import dev.tandem.repograph.internal.language.facts.Sources;
import dev.tandem.repograph.internal.language.resolve.Link;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** The deadline only ends a test that would otherwise never end. */
@Timeout(value = 300, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class HostileSourcesTest {
    private static final String CYCLES = """
            //- co/A.java
            package co; import static co.B.*; import static co.A.*;
            class A extends B.Inner implements I { void a() { b(); missing(); new Inner().x.y(); } }
            //- co/B.java
            package co; import static co.A.*;
            class B extends A { static class Inner extends B {} void b() { a(); } }
            //- co/I.java
            package co;
            interface I<T extends U, U extends T> extends I<T[], I<T, T>> { default void i(T t) { t.i(t); i(t); } }
            //- co/C.java
            package co; class C extends C.C { C() { this(); } void c() { var v = v.c(); c(); } }
            """;

    @Test
    void cyclesEnd() {
        Fixture.of(CYCLES)
                .checkCalls("co/A.java", "A.a -> co/B.java:2 B.b\nA.a -> co/B.java:2 B.Inner")
                .checkCalls("co/B.java", "B.b -> co/A.java:2 A.a")
                .checkCalls("co/I.java", "I.i -> co/I.java:2 I.i");
    }

    @Test
    void answersDoNotDependOnTheOrderOfQuestions() {
        Sources sources = Fixture.of(CYCLES).sources();
        List<Integer> files =
                new ArrayList<>(IntStream.range(0, sources.size()).boxed().toList());
        Random random = new Random(1);
        for (int round = 0; round < 20; round++) {
            Collections.shuffle(files, random);
            Linker shared = MemorySources.LANGUAGES.linker(sources);
            for (int file : files) {
                assertThat(shared.uses(file))
                        .isEqualTo(MemorySources.LANGUAGES.linker(sources).uses(file));
            }
        }
    }

    @Test
    void longChainsAndGrowingTypesEnd() {
        String doubling = IntStream.range(0, 3_000)
                .mapToObj(i -> "var v%d = pair(v%d, v%d);\n".formatted(i + 1, i, i))
                .collect(Collectors.joining());
        String heirs = IntStream.range(0, 3_000)
                .mapToObj(i -> "class C%d<T> extends C%d<P<T, T>> {}\n".formatted(i + 1, i))
                .collect(Collectors.joining());
        Fixture fixture = Fixture.of(Map.of("A.java", """
                class P<A, B> { P<A, B> self() { return this; } }
                class C0<T> { void first() {} }
                class A {
                  <X, Y> P<X, Y> pair(X x, Y y) { return null; }
                  void use(int v0, C100<A> near) { %s v3000.self(); near.first(); pair(v0, v0)%s; %s }
                }
                %s""".formatted(
                doubling, ".self()".repeat(5_000), "pair(v0, x -> ".repeat(300) + 1 + ")".repeat(300) + ";", heirs)));

        assertThat(fixture.calls("A.java")).contains("A.use -> A.java:1 P.self", "A.use -> A.java:2 C0.first");
    }

    @Test
    void tenThousandNamesakesAreEachLookedAtAFewTimes() {
        int count = 10_000;
        Map<String, String> files = new HashMap<>();
        for (int i = 0; i < count; i++) {
            files.put(
                    "p%d/Task.java".formatted(i),
                    "package p%d; class Task { void run(Task next) { next.run(this); Lib.get().run(); } }"
                            .formatted(i));
        }
        Sources sources = new MemorySources(MemorySources.LANGUAGES, files);
        AtomicLong questions = new AtomicLong();
        Sources counted = MemorySources.counting(sources, questions);
        Linker linker = MemorySources.LANGUAGES.linker(counted);

        for (int file = 0; file < count; file++) {
            assertThat(linker.uses(file)).extracting(Link::targetFile).containsOnly(file);
        }
        assertThat(questions.get()).isLessThan(100L * count);
    }
}
