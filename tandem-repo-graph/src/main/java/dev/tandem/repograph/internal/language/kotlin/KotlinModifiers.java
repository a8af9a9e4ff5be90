package dev.tandem.repograph.internal.language.kotlin;

import dev.tandem.repograph.internal.language.jvm.facts.Annotations;
import dev.tandem.repograph.internal.language.uses.Flags;
import dev.tandem.repograph.internal.syntax.Node;
import java.util.stream.Stream;

/** The keywords and annotations before a declaration. */
record KotlinModifiers(Node declaration, Node list) {
    static KotlinModifiers of(Node declaration) {
        return new KotlinModifiers(declaration, declaration.child("modifiers"));
    }

    boolean has(String keyword) {
        for (Node each = list.first(); each.exists(); each = each.next()) {
            if (!each.is("annotation") && each.text().equals(keyword)) {
                return true;
            }
        }
        return false;
    }

    int flags() {
        int flags = has("private") ? Flags.PRIVATE : 0;
        for (Node annotation : list.children("annotation")) {
            flags |= Annotations.injection(simpleName(annotation));
        }
        return flags;
    }

    /** Empty if no annotation names a bean. */
    String beanName() {
        return list.children("annotation").stream()
                .map(each -> Annotations.beanName(simpleName(each), firstArgument(each)))
                .filter(name -> !name.isEmpty())
                .findFirst()
                .orElse("");
    }

    /** What follows the annotations that lead the declaration. */
    Node signatureStart() {
        if (!list.exists()) {
            return declaration;
        }
        return Stream.concat(
                        list.children().stream(),
                        declaration.allChildren().stream().skip(1))
                .filter(each -> !each.is("annotation") && each.endByte() > each.startByte())
                .findFirst()
                .orElse(declaration);
    }

    static String simpleName(Node annotation) {
        return annotation
                .child("constructor_invocation")
                .or(annotation)
                .child("user_type")
                .last()
                .text();
    }

    static Node firstArgument(Node annotation) {
        return annotation
                .child("constructor_invocation")
                .child("value_arguments")
                .first()
                .last();
    }
}
