package dev.tandem.benchmarks.javac;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.source.tree.ClassTree;
import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.ExpressionStatementTree;
import com.sun.source.tree.MemberReferenceTree;
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.NewClassTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.VariableTree;
import com.sun.source.util.JavacTask;
import com.sun.source.util.TreePath;
import com.sun.source.util.TreePathScanner;
import com.sun.source.util.Trees;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.ExecutableElement;
import javax.tools.Diagnostic;
import javax.tools.DiagnosticCollector;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileObject;
import javax.tools.StandardJavaFileManager;
import javax.tools.ToolProvider;
import org.jspecify.annotations.Nullable;

/** Asks javac for the target of each method call, {@code new} and method reference that the sources spell out. */
final class Compiler extends TreePathScanner<@Nullable Void, @Nullable Void> {
    private final Trees trees;
    private final Path root;
    private final Map<Element, Declaration> declarations = new HashMap<>();
    private final List<Site> sites = new ArrayList<>();

    /** @param calls those whose target is in the sources */
    record Answer(List<Call> calls, long errors) {}

    private record Declaration(String name, String path, int endLine) {}

    private record Site(String path, int line, Element target) {}

    private Compiler(Trees trees, Path root) {
        this.trees = trees;
        this.root = root;
    }

    static Answer analyze(Corpus corpus, List<String> paths) throws IOException {
        JavaCompiler javac = ToolProvider.getSystemJavaCompiler();
        DiagnosticCollector<JavaFileObject> diagnostics = new DiagnosticCollector<>();
        try (StandardJavaFileManager files = javac.getStandardFileManager(null, Locale.ROOT, UTF_8)) {
            JavacTask task = (JavacTask) javac.getTask(
                    null,
                    files,
                    diagnostics,
                    List.of("-proc:none", "-nowarn", "--should-stop=ifError=FLOW", "-cp", corpus.classPath()),
                    null,
                    files.getJavaFileObjectsFromPaths(
                            paths.stream().map(corpus.root()::resolve).toList()));
            Iterable<? extends CompilationUnitTree> units = task.parse();
            task.analyze();
            Compiler compiler = new Compiler(Trees.instance(task), corpus.root());
            units.forEach(unit -> compiler.scan(unit, null));
            return new Answer(
                    compiler.calls(),
                    diagnostics.getDiagnostics().stream()
                            .filter(each -> each.getKind() == Diagnostic.Kind.ERROR)
                            .count());
        }
    }

    private List<Call> calls() {
        List<Call> calls = new ArrayList<>();
        for (Site site : sites) {
            Declaration target = declarationOf(site.target());
            if (target != null) {
                calls.add(new Call(site.path(), site.line(), target.name(), target.path(), target.endLine()));
            }
        }
        return calls;
    }

    /** A constructor that is not written is its class, and a record's accessor is its component. */
    private @Nullable Declaration declarationOf(Element method) {
        Element owner = method.getEnclosingElement();
        if (declarations.containsKey(method) || owner == null || !declarations.containsKey(owner)) {
            return declarations.get(method);
        }
        if (method.getKind() == ElementKind.CONSTRUCTOR) {
            return declarations.get(owner);
        }
        for (Element member : owner.getEnclosedElements()) {
            if (member.getKind() == ElementKind.FIELD && member.getSimpleName().contentEquals(method.getSimpleName())) {
                return declarations.get(member);
            }
        }
        return null;
    }

    @Override
    public @Nullable Void visitClass(ClassTree type, @Nullable Void unused) {
        declare(type, end(type));
        return super.visitClass(type, null);
    }

    @Override
    public @Nullable Void visitMethod(MethodTree method, @Nullable Void unused) {
        declare(method, end(method));
        return end(method) < 0 ? null : super.visitMethod(method, null);
    }

    @Override
    public @Nullable Void visitVariable(VariableTree variable, @Nullable Void unused) {
        if (getCurrentPath().getParentPath().getLeaf().getKind() == Tree.Kind.RECORD) {
            declare(variable, Math.max(end(variable), end(variable.getType())));
        }
        return super.visitVariable(variable, null);
    }

    @Override
    public @Nullable Void visitMethodInvocation(MethodInvocationTree call, @Nullable Void unused) {
        if (end(call) >= 0) {
            call(end(call.getMethodSelect()), element(call));
        }
        return super.visitMethodInvocation(call, null);
    }

    @Override
    public @Nullable Void visitMemberReference(MemberReferenceTree reference, @Nullable Void unused) {
        call(end(reference), element(reference));
        return super.visitMemberReference(reference, null);
    }

    @Override
    public @Nullable Void visitNewClass(NewClassTree creation, @Nullable Void unused) {
        Element variable = trees.getElement(getCurrentPath().getParentPath());
        boolean constant = variable != null && variable.getKind() == ElementKind.ENUM_CONSTANT;
        if (!constant || !creation.getArguments().isEmpty()) {
            long start = trees.getSourcePositions().getStartPosition(unit(), creation.getIdentifier());
            ClassTree body = creation.getClassBody();
            call(start, body == null ? element(creation) : superConstructor(body));
        }
        return super.visitNewClass(creation, null);
    }

    /** javac gives an anonymous class a constructor that only calls the one which the source means. */
    private @Nullable Element superConstructor(ClassTree anonymous) {
        for (Tree member : anonymous.getMembers()) {
            if (member instanceof MethodTree method && method.getName().contentEquals("<init>")) {
                for (Tree statement : method.getBody().getStatements()) {
                    if (statement instanceof ExpressionStatementTree call) {
                        return element(call.getExpression());
                    }
                }
            }
        }
        return null;
    }

    private void declare(Tree tree, long end) {
        Element element = end < 0 ? null : element(tree);
        if (element != null) {
            Element named = element.getKind() == ElementKind.CONSTRUCTOR ? element.getEnclosingElement() : element;
            String name = Objects.requireNonNull(named).getSimpleName().toString();
            declarations.put(element, new Declaration(name, path(), line(end)));
        }
    }

    private void call(long position, @Nullable Element target) {
        if (position >= 0 && target instanceof ExecutableElement) {
            sites.add(new Site(path(), line(position), target));
        }
    }

    private @Nullable Element element(Tree tree) {
        return trees.getElement(new TreePath(getCurrentPath(), tree));
    }

    /** The position of its last character; negative if the compiler made it up. */
    private long end(Tree tree) {
        return trees.getSourcePositions().getEndPosition(unit(), tree) - 1;
    }

    private int line(long position) {
        return (int) unit().getLineMap().getLineNumber(position);
    }

    private String path() {
        return root.relativize(Path.of(unit().getSourceFile().toUri()))
                .toString()
                .replace('\\', '/');
    }

    private CompilationUnitTree unit() {
        return getCurrentPath().getCompilationUnit();
    }
}
