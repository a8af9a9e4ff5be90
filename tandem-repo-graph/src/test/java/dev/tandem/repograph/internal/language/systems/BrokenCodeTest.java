package dev.tandem.repograph.internal.language.systems;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tandem.repograph.internal.language.Fixture;
import dev.tandem.repograph.internal.language.facts.Definition;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BrokenCodeTest {
    @Test
    void aDotWithoutAMemberLeadsNowhere() {
        Fixture.of("//- a.rs\nstruct A;\nfn g() {}\nfn f(a: A) { a.; a.(); g(); }")
                .checkCalls("a.rs", "f -> a.rs:2 g");
    }

    @Test
    void aDeclarationGivesABoundedNumberOfNames() {
        assertThat(Fixture.of("//- a.c\nint " + "a, ".repeat(2000) + "b;")
                        .facts("a.c")
                        .definitions())
                .hasSize(500);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "a.go|package a~func before() {}~func broken() {~  f(1, g(~}~func after() {~  x()~}~func last() {~}",
                "a.rs|fn before() {}~fn broken() {~  f(1, g(~}~fn after() {~  x();~}~fn last() {~}",
                "a.c|void before() {}~void broken() {~  f(1, g(~}~void after() {~  x();~}~void last() {~}",
                "a.cc|void before() {}~void broken() {~  f(1, g(~}~void after() {~  x();~}~void last() {~}",
                "a.cs|class A {~ void before() {}~ void broken() {~  f(1, g(~ }~ void after() {~  x();~ }~ void last() {~ }~}"
            })
    void aHalfTypedLineLosesNoOtherFunction(String path, String lines) {
        assertThat(Fixture.of(Map.of(path, lines.replace('~', '\n') + "\n"))
                        .facts(path)
                        .definitions())
                .extracting(Definition::name)
                .contains("before", "after", "last");
    }
}
