package dev.tandem.benchmarks.jdk;

import static java.util.stream.Collectors.joining;

import com.sun.source.util.JavacTask;
import dev.tandem.repograph.internal.language.jvm.types.PlatformClasses;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.TypeParameterElement;
import javax.lang.model.type.ArrayType;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.type.WildcardType;
import javax.lang.model.util.ElementFilter;
import javax.lang.model.util.Elements;
import javax.tools.ToolProvider;

/** Writes the tables of the JDK's signatures that Java's resolver ships with. */
public final class Main {
    private static final String RELEASE = "21";

    private final Elements elements;
    private final String packageName;

    private Main(Elements elements, String packageName) {
        this.elements = elements;
        this.packageName = packageName;
    }

    public static void main(String[] arguments) throws IOException {
        if (arguments.length != 1 || !Files.isDirectory(Path.of(arguments[0]))) {
            System.err.println("Usage: benchmarks/run jdk tandem-repo-graph/src/main/resources/META-INF/tandem/jvm");
            System.exit(2);
        }
        JavacTask task = (JavacTask) ToolProvider.getSystemJavaCompiler()
                .getTask(null, null, null, List.of("--release", RELEASE), null, null);
        task.getElements().getTypeElement("java.lang.Object");
        for (String name : PlatformClasses.PACKAGES) {
            StringBuilder table = new StringBuilder(
                    "# The signatures of %s in Java %s. Written by benchmarks/run jdk.\n".formatted(name, RELEASE));
            new Main(task.getElements(), name).classes(task.getElements().getPackageElement(name), table);
            Files.writeString(Path.of(arguments[0], name + ".txt"), table);
        }
    }

    private void classes(Element container, StringBuilder table) {
        List<TypeElement> types = new ArrayList<>(ElementFilter.typesIn(container.getEnclosedElements()));
        types.sort(Comparator.comparing(type -> type.getSimpleName().toString()));
        for (TypeElement type : types) {
            if (isVisible(type)) {
                table.append('\n').append(header(type)).append('\n');
                type.getEnclosedElements().stream()
                        .filter(Main::isVisible)
                        .map(member -> member(type, member))
                        .filter(line -> !line.isEmpty())
                        .sorted()
                        .forEach(line -> table.append(' ').append(line).append('\n'));
                classes(type, table);
            }
        }
    }

    private static boolean isVisible(Element element) {
        return element.getModifiers().contains(Modifier.PUBLIC)
                || element.getModifiers().contains(Modifier.PROTECTED);
    }

    private String header(TypeElement type) {
        String kind = type.getKind().isInterface()
                ? "interface"
                : type.getModifiers().contains(Modifier.FINAL) ? "final" : "class";
        List<String> supertypes = new ArrayList<>();
        addSupertypes(type, supertypes);
        if (supertypes.isEmpty() && type.getKind().isInterface()) {
            supertypes.add("Object");
        }
        return kind + " " + name(type) + typeParameters(type.getTypeParameters())
                + supertypes.stream().distinct().map(each -> " " + each).collect(joining());
    }

    /** A hidden class gives way to its own supertypes. One without a table would count as a library's, so is left out. */
    private void addSupertypes(TypeElement type, List<String> supertypes) {
        List<TypeMirror> direct = new ArrayList<>(List.of(type.getSuperclass()));
        direct.addAll(type.getInterfaces());
        for (TypeMirror each : direct) {
            if (each instanceof DeclaredType declared && declared.asElement() instanceof TypeElement supertype) {
                if (isVisible(supertype) && PlatformClasses.PACKAGES.contains(packageOf(supertype))) {
                    supertypes.add(type(each));
                } else if (supertype.getTypeParameters().isEmpty()) {
                    addSupertypes(supertype, supertypes);
                }
            }
        }
    }

    /** Empty for a member that says nothing about types. */
    private String member(TypeElement owner, Element member) {
        boolean isStatic = member.getModifiers().contains(Modifier.STATIC);
        String modifier = isStatic ? " static" : member.getModifiers().contains(Modifier.ABSTRACT) ? " abstract" : "";
        if (member.getKind().isField()) {
            return member.getSimpleName() + " " + type(member.asType()) + modifier;
        }
        if (!(member instanceof ExecutableElement method)) {
            return "";
        }
        boolean constructs = method.getKind() == ElementKind.CONSTRUCTOR;
        if (constructs && owner.getTypeParameters().isEmpty()) {
            return "";
        }
        String parameters = method.getParameters().stream()
                .map(parameter -> type(parameter.asType()))
                .collect(joining(","));
        return (constructs ? "new" : method.getSimpleName()) + typeParameters(method.getTypeParameters()) + "("
                + (method.isVarArgs() ? parameters.replaceAll("\\[]$", "...") : parameters) + ") "
                + type(method.getReturnType()) + modifier;
    }

    private String typeParameters(List<? extends TypeParameterElement> parameters) {
        List<String> written = parameters.stream()
                .map(parameter -> {
                    String bound =
                            parameter.getBounds().stream().map(this::type).collect(joining("&"));
                    return parameter.getSimpleName() + (bound.equals("Object") ? "" : ":" + bound);
                })
                .toList();
        return written.isEmpty() ? "" : "<" + String.join(",", written) + ">";
    }

    private String type(TypeMirror type) {
        if (type.getKind() == TypeKind.ARRAY) {
            return type(((ArrayType) type).getComponentType()) + "[]";
        }
        if (type instanceof WildcardType wildcard) {
            if (wildcard.getSuperBound() != null) {
                return "-" + type(wildcard.getSuperBound());
            }
            return wildcard.getExtendsBound() == null ? "?" : "+" + type(wildcard.getExtendsBound());
        }
        if (type instanceof DeclaredType declared) {
            String arguments =
                    declared.getTypeArguments().stream().map(this::type).collect(joining(","));
            return name((TypeElement) declared.asElement()) + (arguments.isEmpty() ? "" : "<" + arguments + ">");
        }
        return type.toString();
    }

    private String name(TypeElement type) {
        String binary = elements.getBinaryName(type).toString();
        String home = packageOf(type);
        return home.equals(packageName) || home.equals("java.lang") ? binary.substring(home.length() + 1) : binary;
    }

    private String packageOf(TypeElement type) {
        return elements.getPackageOf(type).getQualifiedName().toString();
    }
}
