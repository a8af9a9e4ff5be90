package dev.tandem.repograph.internal.syntax.guard;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tandem.repograph.internal.language.FactReader;
import dev.tandem.repograph.internal.language.Languages;
import dev.tandem.repograph.internal.syntax.UnparsableException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;

/** Files that end or stall a process that parses them unguarded. As a program, it reads each and prints the outcome. */
public final class HostileFiles {
    private static final int SMALL_STACK = 512 * 1024;

    record Case(String name, String language, String text, String outcome) {}

    private HostileFiles() {}

    static List<Case> all() {
        String indentation = "more than 380 levels of indentation";
        String tag = "a heredoc tag longer than 255 bytes";
        String unclosed = "more than 500 unclosed type argument lists";
        List<Case> cases = new ArrayList<>(List.of(
                new Case("deep blocks", "python", blocks(600, " "::repeat), indentation),
                new Case("indents split by backslashes", "python", blocks(600, HostileFiles::splitIndent), indentation),
                new Case("the deepest blocks allowed", "python", blocks(379, " "::repeat), "read"),
                new Case(
                        "many comments",
                        "python",
                        "def f():\n  x\n" + "  # a remark\n".repeat(50_000) + "  y\n",
                        "read"),
                new Case("long tag", "ruby", "x = <<" + "A".repeat(300) + "\n", tag),
                new Case("long quoted tag", "ruby", "x = <<~'" + "A".repeat(300) + "'\n", tag),
                new Case("long text appended", "ruby", "a <<\"" + "b c".repeat(100) + "\"\n", "read"),
                new Case("many heredocs", "ruby", "f(" + "<<AAAAAAA,".repeat(93) + ")\nAAAAAAA\n", "read"),
                new Case("heredoc in strings", "ruby", "\"#{".repeat(203) + "<<RUBY\nRUBY\n", "read"),
                new Case("nested templates", "kotlin", "val a = " + "\"${".repeat(1100), "read"),
                new Case("broken templates", "kotlin", "val a = \"${if}\"\n".repeat(3000), "read"),
                new Case("NUL in strings", "kotlin", "val a = \"\0\"\n".repeat(3000), "read"),
                new Case(
                        "wide spaces",
                        "kotlin",
                        "val a = ) " + "\u2003".repeat(100_000),
                        "more than 1000 Unicode spaces in a row"),
                new Case("chained comparisons", "java", "x = " + "a<".repeat(20_000), unclosed),
                new Case("chained comparisons", "csharp", "x = " + "a<".repeat(20_000), unclosed),
                new Case("listed comparisons", "tsx", "a<a,".repeat(20_000), unclosed),
                new Case("open types", "typescript", "(|a ".repeat(20_000), "more than 1000 unclosed brackets"),
                new Case("casts or differences", "java", "class A { int x = " + "(a)-".repeat(10_000) + "a; }", "read"),
                new Case("blocks or objects", "javascript", "{a:".repeat(20_000) + "1" + "}".repeat(20_000), "read")));
        String parentheses = "(".repeat(20_000) + "1" + ")".repeat(20_000);
        Map<String, String> templates = new TreeMap<>(Map.of(
                "javascript", "function f() { return %s; }",
                "java", "class A { int f() { return %s; } }",
                "kotlin", "fun f() = %s",
                "python", "def f(): return %s",
                "ruby", "def f() %s end",
                "php", "<?php function f() { return %s; }",
                "go", "package a\nfunc f() int { return %s }",
                "rust", "fn f() -> i32 { %s }",
                "cpp", "int f() { return %s; }",
                "csharp", "class A { int F() => %s; }"));
        templates.forEach((language, template) ->
                cases.add(new Case("parentheses", language, template.replace("%s", parentheses) + "\n", "read")));
        return cases;
    }

    private static String blocks(int depth, Function<Integer, String> indent) {
        StringBuilder text = new StringBuilder();
        for (int level = 0; level < depth; level++) {
            text.append(indent.apply(level)).append("if x:\n");
        }
        return text + indent.apply(depth) + "y = " + "f'{".repeat(255) + "1" + "}'".repeat(255) + "\n";
    }

    private static String splitIndent(int width) {
        return (" ".repeat(25) + "\\\n").repeat(width / 25) + " ".repeat(width % 25);
    }

    public static void main(String[] args) {
        new Thread(null, HostileFiles::readAll, "host", SMALL_STACK).start();
    }

    private static void readAll() {
        try (FactReader reader =
                Languages.load(HostileFiles.class.getClassLoader()).newReader()) {
            for (Case each : all()) {
                System.out.print(each.language() + ", " + each.name() + ": ");
                System.out.flush();
                try {
                    reader.read(each.language(), each.text().getBytes(UTF_8));
                    System.out.println("read");
                } catch (UnparsableException e) {
                    System.out.println(e.getMessage());
                }
            }
        }
    }
}
