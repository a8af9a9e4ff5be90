package dev.tandem.repograph.internal.language;

import dev.tandem.repograph.internal.language.base.FactsBuilder;
import dev.tandem.repograph.internal.language.base.Language;
import dev.tandem.repograph.internal.language.base.Walker;
import dev.tandem.repograph.internal.language.c.CResolver;
import dev.tandem.repograph.internal.language.c.CWalker;
import dev.tandem.repograph.internal.language.c.DeclarationMacros;
import dev.tandem.repograph.internal.language.csharp.CSharpResolver;
import dev.tandem.repograph.internal.language.csharp.CSharpWalker;
import dev.tandem.repograph.internal.language.go.GoResolver;
import dev.tandem.repograph.internal.language.go.GoWalker;
import dev.tandem.repograph.internal.language.groovy.GroovyWalker;
import dev.tandem.repograph.internal.language.java.JavaWalker;
import dev.tandem.repograph.internal.language.javascript.ComponentFile;
import dev.tandem.repograph.internal.language.javascript.JavaScriptResolver;
import dev.tandem.repograph.internal.language.javascript.JavaScriptWalker;
import dev.tandem.repograph.internal.language.javascript.Semicolons;
import dev.tandem.repograph.internal.language.jvm.JvmResolver;
import dev.tandem.repograph.internal.language.jvm.facts.GrammarGaps;
import dev.tandem.repograph.internal.language.kotlin.KotlinWalker;
import dev.tandem.repograph.internal.language.php.PhpResolver;
import dev.tandem.repograph.internal.language.php.PhpWalker;
import dev.tandem.repograph.internal.language.python.PythonResolver;
import dev.tandem.repograph.internal.language.python.PythonWalker;
import dev.tandem.repograph.internal.language.resolve.Project;
import dev.tandem.repograph.internal.language.resolve.Resolver;
import dev.tandem.repograph.internal.language.ruby.RubyResolver;
import dev.tandem.repograph.internal.language.ruby.RubyWalker;
import dev.tandem.repograph.internal.language.rust.ItemMacros;
import dev.tandem.repograph.internal.language.rust.RustResolver;
import dev.tandem.repograph.internal.language.rust.RustWalker;
import dev.tandem.repograph.internal.language.scala.ScalaWalker;
import dev.tandem.repograph.internal.language.systems.Directives;
import dev.tandem.repograph.internal.language.systems.Lexer;
import dev.tandem.repograph.internal.syntax.Grammar;
import dev.tandem.repograph.internal.syntax.Node;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** The languages whose grammars are in this jar, each with its {@linkplain Language#revision revision} and extensions. */
enum BundledLanguage implements Language {
    JAVA(4, "java"),
    KOTLIN(5, "kt", "kts"),
    SCALA(1, "scala"),
    GROOVY(1, "groovy"),
    PYTHON(4, "py", "pyi", "pyw"),
    JAVASCRIPT(3, "js", "jsx", "mjs", "cjs"),
    TYPESCRIPT(3, "ts", "mts", "cts"),
    TSX(3, "tsx"),
    VUE(1, "vue"),
    SVELTE(1, "svelte"),
    GO(4, "go"),
    RUST(6, "rs"),
    C(4, "c"),
    CPP(5, "h", "cc", "cpp", "cxx", "hh", "hpp", "hxx", "c++", "h++", "inl", "ipp", "tcc", "tpp"),
    CSHARP(6, "cs"),
    RUBY(4, "rb", "rake", "gemspec", "ru"),
    PHP(4, "php", "phtml");

    private final String id = name().toLowerCase(Locale.ROOT);
    private final int revision;

    @SuppressWarnings("ImmutableEnumChecker") // List.of is immutable.
    private final List<String> extensions;

    BundledLanguage(int revision, String... extensions) {
        this.revision = revision;
        this.extensions = List.of(extensions);
    }

    @Override
    public String id() {
        return id;
    }

    @Override
    public int revision() {
        return revision;
    }

    @Override
    public List<String> extensions() {
        return extensions;
    }

    @Override
    public List<String> fileNames() {
        return this == RUBY ? List.of("rakefile", "gemfile") : List.of();
    }

    @Override
    public Grammar grammar() {
        return switch (this) {
            case CSHARP -> Grammar.bundled("c_sharp");
            case VUE, SVELTE -> JAVASCRIPT.grammar();
            // Groovy is read without one.
            case GROOVY -> JAVA.grammar();
            default -> Grammar.bundled(id);
        };
    }

    @Override
    public Optional<Embedded> embedded(byte[] utf8) {
        if (this != VUE && this != SVELTE) {
            return Optional.empty();
        }
        ComponentFile component = this == VUE ? ComponentFile.vue(utf8) : ComponentFile.svelte(utf8);
        Language script = switch (component.language()) {
            case "ts", "typescript" -> TYPESCRIPT;
            case "tsx" -> TSX;
            default -> JAVASCRIPT;
        };
        return Optional.of(new Embedded(script, component.code()));
    }

    @Override
    public String family() {
        return switch (this) {
            case JAVA, KOTLIN, SCALA, GROOVY -> "jvm";
            case TYPESCRIPT, TSX, VUE, SVELTE -> JAVASCRIPT.id;
            case CPP -> C.id;
            default -> id;
        };
    }

    @Override
    public byte[] prepare(byte[] utf8) {
        return switch (this) {
            case JAVA -> GrammarGaps.JAVA.rewrite(utf8);
            case KOTLIN -> GrammarGaps.KOTLIN.rewrite(utf8);
            // Not for TSX, where a line that starts with "<" is nearly always a tag.
            case TYPESCRIPT -> Semicolons.beforeCallSignatures(utf8);
            case RUST -> ItemMacros.unwrap(utf8);
            case C, CPP -> DeclarationMacros.blank(Directives.flatten(utf8, Lexer.C), this == CPP);
            case CSHARP -> Directives.flatten(utf8, Lexer.C_SHARP);
            default -> utf8;
        };
    }

    @Override
    public void extract(Node root, FactsBuilder facts) {
        Walker walker = switch (this) {
            case JAVA -> new JavaWalker(facts);
            case KOTLIN -> new KotlinWalker(facts);
            case SCALA -> new ScalaWalker(facts);
            case GROOVY -> new GroovyWalker(facts);
            case PYTHON -> new PythonWalker(facts);
            case JAVASCRIPT, VUE, SVELTE -> new JavaScriptWalker(facts, false);
            case TYPESCRIPT, TSX -> new JavaScriptWalker(facts, true);
            case GO -> new GoWalker(facts);
            case RUST -> new RustWalker(facts);
            case C, CPP -> new CWalker(facts, this == CPP);
            case CSHARP -> new CSharpWalker(facts);
            case RUBY -> new RubyWalker(facts);
            case PHP -> new PhpWalker(facts);
        };
        walker.visitFile(root);
    }

    @Override
    public Resolver resolver(Project project) {
        return switch (this) {
            case JAVA, KOTLIN, SCALA, GROOVY -> new JvmResolver(project);
            case PYTHON -> new PythonResolver(project);
            case JAVASCRIPT, TYPESCRIPT, TSX, VUE, SVELTE -> new JavaScriptResolver(project);
            case GO -> new GoResolver(project);
            case RUST -> new RustResolver(project);
            case C, CPP -> new CResolver(project);
            case CSHARP -> new CSharpResolver(project);
            case RUBY -> new RubyResolver(project);
            case PHP -> new PhpResolver(project);
        };
    }
}
