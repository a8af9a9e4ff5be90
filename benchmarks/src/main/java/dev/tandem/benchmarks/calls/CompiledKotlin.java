package dev.tandem.benchmarks.calls;

import dev.tandem.benchmarks.oracle.Answer;
import dev.tandem.benchmarks.oracle.Score;
import dev.tandem.repograph.SymbolKind;
import dev.tandem.repograph.internal.language.facts.Definition;
import dev.tandem.repograph.internal.language.facts.Sources;
import dev.tandem.repograph.internal.text.RepoPaths;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.LineNumberNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

/**
 * The calls in Kotlin's compiled classes, as places in their sources. A call counts if its line spells the name of a function
 * or class. Inline functions and properties leave no such call, so edges to them are not judged.
 */
final class CompiledKotlin {
    private record Method(ClassNode owner, MethodNode node) {}

    private final Map<String, ClassNode> classes = new TreeMap<>();
    private final Sources sources;
    private final Map<Integer, List<String>> lines = new HashMap<>();

    CompiledKotlin(Path jar, Sources sources) throws IOException {
        this.sources = sources;
        try (JarFile file = new JarFile(jar.toFile())) {
            for (JarEntry entry : Collections.list(file.entries())) {
                if (entry.getName().endsWith(".class")) {
                    ClassNode type = new ClassNode();
                    new ClassReader(file.getInputStream(entry)).accept(type, 0);
                    classes.put(type.name, type);
                }
            }
        }
    }

    Score score(List<Score.Edge> edges) {
        Set<Answer> answers = new LinkedHashSet<>();
        for (ClassNode type : classes.values()) {
            sourceOf(type)
                    .ifPresent(file -> type.methods.stream()
                            .filter(method -> (method.access & (Opcodes.ACC_BRIDGE | Opcodes.ACC_SYNTHETIC)) == 0
                                    || method.name.endsWith("$default"))
                            .forEach(method -> addCalls(file, method, answers)));
        }
        Set<Answer.Place> judged = answers.stream()
                .map(answer -> new Answer.Place(answer.file(), answer.line()))
                .collect(Collectors.toSet());
        List<Score.Edge> compared = edges.stream()
                .filter(edge -> leavesCall(edge.to()) && judged.contains(edge.from()))
                .toList();
        System.out.printf(
                "%d of %d edges lead to what is inlined, or start on a line with no compiled call%n",
                edges.size() - compared.size(), edges.size());
        return new Score(List.copyOf(answers), compared);
    }

    private boolean leavesCall(Answer.Place target) {
        return sources.facts(sources.file(target.file())).definitions().stream()
                .filter(each -> each.line() == target.line())
                .anyMatch(each -> isCallable(each)
                        && !line(sources.file(target.file()), each.line()).matches(".*\\binline\\b.*"));
    }

    private static boolean isCallable(Definition definition) {
        return definition.kind() != SymbolKind.FIELD && definition.kind() != SymbolKind.CONSTANT;
    }

    private void addCalls(int file, MethodNode method, Set<Answer> answers) {
        int line = 0;
        for (AbstractInsnNode instruction : method.instructions) {
            if (instruction instanceof LineNumberNode number) {
                line = number.line;
            } else if (instruction instanceof MethodInsnNode call) {
                Optional<Method> called =
                        declared(call.owner, call.name, call.desc).map(this::behindWrapper);
                String name = called.map(this::nameInSource).orElse(writtenName(call.owner, call.name));
                List<Answer.Place> targets =
                        called.map(each -> places(each, name)).orElse(List.of());
                boolean isWritten = !targets.contains(new Answer.Place(sources.path(file), line))
                        && Pattern.compile("\\b" + Pattern.quote(name) + "\\s*[({<]")
                                .matcher(line(file, line))
                                .find();
                Answer.Verdict verdict = targets.isEmpty()
                        ? Answer.Verdict.OUTSIDE
                        : isWritten ? Answer.Verdict.REPOSITORY : Answer.Verdict.LOCAL;
                answers.add(new Answer(Answer.Kind.CALL, sources.path(file), line, name, verdict, targets));
            }
        }
    }

    /** The compiler wraps a function to fill in default arguments, or to reach it from another class. */
    private Method behindWrapper(Method method) {
        String name = writtenName(method.owner().name, method.node().name);
        return Arrays.stream(method.node().instructions.toArray())
                .filter(any -> (method.node().access & Opcodes.ACC_SYNTHETIC) != 0)
                .flatMap(each -> each instanceof MethodInsnNode call
                                && writtenName(call.owner, call.name).equals(name)
                        ? declared(call.owner, call.name, call.desc).stream()
                        : Stream.empty())
                .reduce((earlier, later) -> later)
                .orElse(method);
    }

    private Optional<Method> declared(String owner, String name, String descriptor) {
        return Optional.ofNullable(classes.get(owner))
                .flatMap(type -> type.methods.stream()
                        .filter(method -> method.name.equals(name) && method.desc.equals(descriptor))
                        .findFirst()
                        .map(method -> new Method(type, method))
                        .or(() -> Stream.concat(Stream.ofNullable(type.superName), type.interfaces.stream())
                                .flatMap(above -> declared(above, name, descriptor).stream())
                                .findFirst()));
    }

    /** A function that has another name on the JVM is known by the lines of its code. */
    private String nameInSource(Method method) {
        String name = writtenName(method.owner().name, method.node().name);
        return sourceOf(method.owner()).stream()
                .flatMap(file -> sources.facts(file).definitions().stream()
                        .filter(each -> isCallable(each) && holdsCode(each, method))
                        .filter(each -> IntStream.rangeClosed(each.startLine(), each.line())
                                .anyMatch(line -> line(file, line).contains("@JvmName(\"" + name + "\")"))))
                .map(Definition::name)
                .findFirst()
                .orElse(name);
    }

    private static boolean holdsCode(Definition definition, Method method) {
        return codeLines(method).anyMatch(line -> definition.startLine() <= line && line <= definition.endLine());
    }

    private static Stream<Integer> codeLines(Method method) {
        return Arrays.stream(method.node().instructions.toArray())
                .flatMap(each -> each instanceof LineNumberNode number ? Stream.of(number.line) : Stream.empty());
    }

    private static String writtenName(String owner, String method) {
        return method.equals("<init>")
                ? owner.replaceFirst(".*[/$]", "")
                : method.replaceFirst("^access\\$", "").replaceFirst("(?<=.)[$-].*", "");
    }

    /** The definitions of that name whose lines hold the method's code. One without code is known by its owner. */
    private List<Answer.Place> places(Method method, String name) {

        String owner = method.owner().name.replaceFirst(".*[/$]", "");
        return sourceOf(method.owner()).stream()
                .flatMap(file -> sources.facts(file).definitions().stream()
                        .filter(each -> each.name().equals(name) && isCallable(each))
                        .filter(each -> codeLines(method).findAny().isEmpty()
                                ? each.owner().endsWith(owner)
                                : holdsCode(each, method))
                        .map(each -> new Answer.Place(sources.path(file), each.line())))
                .toList();
    }

    private Optional<Integer> sourceOf(ClassNode type) {
        String end = "/" + RepoPaths.child(RepoPaths.parent(type.name), String.valueOf(type.sourceFile));
        return Arrays.stream(sources.filesNamed(RepoPaths.name(end)))
                .filter(file -> ("/" + sources.path(file)).endsWith(end))
                .boxed()
                .findFirst();
    }

    /** Empty past the end of the file, where the compiler numbers the lines that it inlined. */
    private String line(int file, int number) {
        List<String> all = lines.computeIfAbsent(
                file, any -> sources.text(file).orElse("").lines().toList());
        return number > 0 && number <= all.size() ? all.get(number - 1) : "";
    }
}
