package dev.tandem.repograph.internal.language.systems;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tandem.repograph.Relation;
import dev.tandem.repograph.internal.language.Linker;
import dev.tandem.repograph.internal.language.MemorySources;
import dev.tandem.repograph.internal.language.facts.Sources;
import dev.tandem.repograph.internal.language.resolve.Link;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class NamesakesTest {
    private static final int FILES = 1000;

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "a.go|package p; type T struct{}; func (T) run() {}; func f(t T) { t.run() };",
                "lib.rs|struct T; impl T { fn run(&self) {} } fn f(t: T) { t.run() }",
                "a.c|static void run(void) {} void f(void) { run(); }",
                "a.cc|struct T { void run() {} }; void f(T t) { t.run(); }",
                "a.cs|class T { void run() {} void f(T t) { t.run(); } }"
            })
    void eachOfManyNamesakesFindsItsOwnWithBoundedWork(String name, String text) {
        Map<String, String> files = new TreeMap<>();
        IntStream.range(0, FILES).forEach(i -> files.put("p" + i + "/" + name, text));
        Sources sources = new MemorySources(MemorySources.LANGUAGES, files);
        AtomicLong work = new AtomicLong();
        Sources counted = MemorySources.counting(sources, work);
        Linker linker = MemorySources.LANGUAGES.linker(counted);
        for (int file = 0; file < FILES; file++) {
            assertThat(linker.uses(file))
                    .filteredOn(link -> link.relation() == Relation.CALLS)
                    .extracting(Link::targetFile)
                    .containsExactly(file);
        }
        assertThat(work.get()).isLessThan(100L * FILES);
    }
}
