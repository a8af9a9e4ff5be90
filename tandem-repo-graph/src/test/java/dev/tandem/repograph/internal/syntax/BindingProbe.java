package dev.tandem.repograph.internal.syntax;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tandem.repograph.internal.language.FactReader;
import dev.tandem.repograph.internal.language.Languages;
import dev.tandem.repograph.internal.language.facts.FactsCodec;
import java.io.File;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** What {@link PackagedJarIT} runs in JVMs of their own. */
public final class BindingProbe {
    private static final String ODD = "😀 é \0 中";
    private static final Map<String, String> FILES = new TreeMap<>(Map.ofEntries(
            Map.entry("java", "/* %s */ class Größe { String s = \"%<s\"; void f() { g(1); } }\nclass After { int"),
            Map.entry("kotlin", "// %s\nclass Größe { val s = \"%<s\"\n fun f() = g(1) }\nfun after() {}"),
            Map.entry("python", "# %s\ndef größe():\n    return g('%<s')\ndef after(): pass"),
            Map.entry("javascript", "/* %s */ function größe() { g('%<s'); }\nfunction after() {}"),
            Map.entry("typescript", "/* %s */ function größe(): T { g('%<s'); }\nfunction after() {}"),
            Map.entry("tsx", "/* %s */ function Größe() { return <A b='%<s'/>; }\nfunction after() {}"),
            Map.entry("go", "package a\n// %s\nfunc Größe() { g(\"%<s\") }\nfunc After() {}"),
            Map.entry("rust", "// %s\nfn größe() { g(\"%<s\"); }\nfn after() {}"),
            Map.entry("c", "/* %s */ int f() { g(\"%<s\"); }\nint after() {}"),
            Map.entry("cpp", "/* %s */ class A { void f() { g(\"%<s\"); } };\nint after() {}"),
            Map.entry("csharp", "/* %s */ class Größe { void F() { G(\"%<s\"); } }\nclass After {}"),
            Map.entry("ruby", "# %s\ndef größe; g('%<s'); end\ndef after; end"),
            Map.entry("php", "<?php /* %s */ function größe() { g('%<s'); }\nfunction after() {}")));

    private BindingProbe() {}

    public static void main(String[] arguments) throws Exception {
        switch (arguments[0]) {
            case "facts" -> System.out.println(facts());
            case "loaders" -> loaders();
            case "cycles" -> cycles();
            default -> throw new IllegalArgumentException(arguments[0]);
        }
    }

    /** The binding, and then each file's tree and encoded facts. */
    public static String facts() throws UnparsableException {
        Languages languages = Languages.load(BindingProbe.class.getClassLoader());
        StringBuilder all = new StringBuilder();
        try (FactReader reader = languages.newReader();
                SyntaxParser parser = new SyntaxParser()) {
            for (Map.Entry<String, String> file : FILES.entrySet()) {
                for (String odd : List.of(ODD, ODD.replace("\0", ""))) {
                    byte[] text = file.getValue().formatted(odd).getBytes(UTF_8);
                    Grammar grammar =
                            languages.language(file.getKey()).orElseThrow().grammar();
                    all.append('\n').append(file.getKey());
                    describe(parser.parse(grammar, text, Duration.ofMinutes(1)).root(), all);
                    all.append(HexFormat.of().formatHex(FactsCodec.encode(reader.read(file.getKey(), text))));
                }
            }
        }
        return SyntaxParser.binding() + all;
    }

    private static void describe(Node node, StringBuilder out) {
        out.append(List.of(node.fieldName(), node.type().strip(), node.startByte(), node.endByte()));
        node.allChildren().forEach(child -> describe(child, out));
    }

    /** As a server does for two applications. The thread's context loader sees neither. */
    private static void loaders() throws Exception {
        List<URL> urls = new ArrayList<>();
        for (String entry : System.getProperty("java.class.path").split(File.pathSeparator, -1)) {
            urls.add(Path.of(entry).toUri().toURL());
        }
        Thread.currentThread().setContextClassLoader(ClassLoader.getPlatformClassLoader());
        for (int i = 0; i < 2; i++) {
            try (URLClassLoader loader =
                    new URLClassLoader(urls.toArray(URL[]::new), ClassLoader.getPlatformClassLoader())) {
                System.out.println(loader.loadClass(BindingProbe.class.getName())
                        .getMethod("facts")
                        .invoke(null));
            }
        }
    }

    /** Prints how many kilobytes of resident memory, threads and temporary files the later cycles added. */
    private static void cycles() throws Exception {
        byte[] text = "class A { void f() { g(1, 2); } }\n".repeat(300).getBytes(UTF_8);
        long[] before = {};
        for (int cycle = 0; cycle < 100; cycle++) {
            before = cycle == 20 ? usage() : before;
            try (SyntaxParser parser = new SyntaxParser()) {
                parser.parse(Grammar.bundled("java"), text, Duration.ofMinutes(1));
            }
        }
        long[] after = usage();
        System.out.println((after[0] - before[0]) + " " + (after[1] - before[1]) + " " + (after[2] - before[2]));
    }

    private static long[] usage() throws IOException {
        long resident = Files.readAllLines(Path.of("/proc/self/status")).stream()
                .filter(line -> line.startsWith("VmRSS"))
                .mapToLong(line -> Long.parseLong(line.replaceAll("\\D", "")))
                .sum();
        int files = new File(System.getProperty("java.io.tmpdir")).list().length;
        return new long[] {resident, Thread.getAllStackTraces().size(), files};
    }
}
