package dev.tandem.benchmarks.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tandem.repograph.internal.language.FactReader;
import dev.tandem.repograph.internal.language.Languages;
import dev.tandem.repograph.internal.language.Linker;
import dev.tandem.repograph.internal.language.facts.FactsCodec;
import dev.tandem.repograph.internal.language.facts.FileFacts;
import dev.tandem.repograph.internal.language.facts.Sources;
import dev.tandem.repograph.internal.language.resolve.Link;
import dev.tandem.repograph.internal.syntax.UnparsableException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Source text goes through the guards, a grammar, its walker and its resolver, and nothing throws or aborts. In one
 * input of 32, what stands between « and » is repeated, so that it can pass the sizes at which grammars fail.
 */
public final class SourceTarget {
    private static final Languages LANGUAGES = Languages.load(SourceTarget.class.getClassLoader());
    private static final FactReader READER = LANGUAGES.newReader();
    private static final Pattern REPEATED = Pattern.compile("«([^«»]{1,12})»");
    private static final int REPEATS = 1100;

    private SourceTarget() {}

    static List<String> seeds() {
        return List.of(
                "a.java\npackage a; import b.*; class A<T> extends B { int x; A() { f(x -> x.g(), \"s\"); } }",
                "a.py\nx = «(»f'«{a}»'«)»\n",
                "a.kt\nval x = «\"${»a«}\"»",
                "a.rb\nf(«<<A,»)\n«A\n»",
                "a.kt\nimport b.C\nclass A(val x: Int) : B() { fun f() = \"${g(x)} \" + \"\"\"r\"\"\" }",
                "a.py\nfrom . import b\nclass A(b.B):\n  # c\n  def f(self, *x):\n    return f'{self.g(x)}'\n",
                "a.js\nimport {b} from './a'; export class A extends b { f() { return `${<A x={b()}/>}`; } }",
                "a.ts\nexport * from './a'; interface I<T> { f(x?: T): void } const a: I<A> = new A(); a.f();",
                "a.tsx\nexport default function A<T,>(p: T) { return <b.C {...p}>t</b.C>; }",
                "a.rb\nmodule A\n class B < C\n  def f(x) g(<<~T, \"#{x}\")\n   t\n  T\n  end\n end\nend\n",
                "a.php\n<?php namespace A; use B\\C; class D extends C { function f() { return <<<T\n{$this->g()}\nT;\n} }",
                "a.go\npackage a\nimport b \"c/d\"\ntype T[K any] struct{ U; m map[K]*T[K] }\nconst (A = iota; B)\n"
                        + "func (t *T[K]) f() (T[K], error) { x, _ := t.f(); for k, v := range x.m { v.f(b.X{k: 1}) } }",
                "a.rs\nuse self::{m::*, T as U}; m! { mod m { pub enum E { A(u8), B { x: T } } } }\n#[path = \"a.rs\"] mod a;\n"
                        + "impl<'a, X: Y> Z for T<X> { fn f(&self) { if let E::A(x) = self.0 { a!(x.f(r#\"s\"#)); } } }",
                "a.c\n#include \"a.c\"\n#if A\n#define M(x) f(x) /* c */\n#else\ntypedef struct { int (*p)(void); } T;\n#endif\n"
                        + "API int f(T *t UNUSED) { T u = { .p = f }; return t->p(); } TEST(a, b) { }",
                "a.cc\nnamespace n { template <class T, M(x)> class API A : B<T> { public: A() : x(1) {} operator int() const; }; }\n"
                        + "using namespace n; auto A<int>::f(int = 0) -> A* { for (auto& e : *this) e->g(R\"(s)\"); }",
                "a.cs\nglobal using S = A.B; namespace A;\n#if X\n[T] partial class B<T>(int p) : C where T : I {\n#endif\n"
                        + "int this[int i] => F(x => x?.G($\"{i}\", @\"s\")); static void F(this B<T> b, params int[] r) {} }");
    }

    public static void fuzzerTestOneInput(byte[] data) {
        Input input = Input.of(data);
        String language = LANGUAGES.idFor(input.name());
        if (!LANGUAGES.isCode(language)) {
            return;
        }
        int repeats = Arrays.hashCode(data) % 32 == 0 ? REPEATS : 1;
        byte[] text = REPEATED.matcher(input.text())
                .replaceAll(part -> Matcher.quoteReplacement(part.group(1).repeat(repeats)))
                .getBytes(UTF_8);
        FileFacts facts;
        try {
            facts = FactsCodec.decode(ByteBuffer.wrap(FactsCodec.encode(READER.read(language, text))));
        } catch (UnparsableException refused) {
            return;
        }
        String path = "a"
                + input.name()
                        .substring(Math.max(0, input.name().lastIndexOf('.')))
                        .replace('/', '_');
        Linker linker = LANGUAGES.linker(new OneFile(path, language, facts));
        for (Link link : Stream.concat(linker.imports(0).stream(), linker.uses(0).stream())
                .toList()) {
            if (Math.max(link.from(), link.target()) >= facts.definitions().size()) {
                throw new AssertionError(link + " leads to no definition");
            }
        }
    }

    private record OneFile(String name, String languageId, FileFacts content) implements Sources {
        @Override
        public int size() {
            return 1;
        }

        @Override
        public String path(int file) {
            return name;
        }

        @Override
        public int file(String path) {
            return path.equals(name) ? 0 : NO_FILE;
        }

        @Override
        public int[] filesUnder(String pathPrefix) {
            return new int[name.startsWith(pathPrefix) ? 1 : 0];
        }

        @Override
        public int[] filesNamed(String fileName) {
            return new int[name.equals(fileName) ? 1 : 0];
        }

        @Override
        public int[] filesDefining(String symbol) {
            return new int[1];
        }

        @Override
        public String language(int file) {
            return languageId;
        }

        @Override
        public FileFacts facts(int file) {
            return content;
        }

        @Override
        public Optional<String> text(int file) {
            return Optional.empty();
        }
    }
}
