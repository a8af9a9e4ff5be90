package dev.tandem.repograph.internal.language.java;

import dev.tandem.repograph.internal.language.jvm.facts.Annotations;
import dev.tandem.repograph.internal.language.jvm.facts.JvmFlags;
import dev.tandem.repograph.internal.language.uses.Flags;
import dev.tandem.repograph.internal.syntax.Node;

/** The keywords and annotations before a declaration. */
record JavaModifiers(Node declaration, Node list) {
    static JavaModifiers of(Node declaration) {
        Node first = declaration.first();
        return new JavaModifiers(declaration, first.is("modifiers") ? first : Node.NONE);
    }

    boolean has(String keyword) {
        return list.has(keyword);
    }

    int flags(boolean publicByDefault, boolean lombok) {
        int flags = has("static") ? Flags.STATIC : 0;
        if (has("private")) {
            flags |= Flags.PRIVATE;
        } else if (!publicByDefault && !has("public") && !has("protected")) {
            flags |= JvmFlags.PACKAGE_PRIVATE;
        }
        for (Node annotation = list.first(); annotation.exists(); annotation = annotation.next()) {
            String name = simpleName(annotation);
            flags |= Annotations.injection(name);
            if (lombok || annotation.field("name").field("scope").text().equals("lombok")) {
                flags |= Annotations.lombok(name, annotation.field("arguments"));
            }
        }
        return flags;
    }

    /** Empty if no annotation names a bean. */
    String beanName() {
        for (Node annotation = list.first(); annotation.exists(); annotation = annotation.next()) {
            Node argument = annotation.field("arguments").first();
            String name = Annotations.beanName(
                    simpleName(annotation), argument.field("value").or(argument));
            if (!name.isEmpty()) {
                return name;
            }
        }
        return "";
    }

    /** What follows the annotations that lead the declaration. */
    Node signatureStart() {
        if (!list.exists()) {
            return declaration;
        }
        for (Node modifier : list.allChildren()) {
            if (!modifier.isNamed()) {
                return modifier;
            }
        }
        return declaration.allChildren().stream().skip(1).findFirst().orElse(declaration);
    }

    private static String simpleName(Node annotation) {
        Node name = annotation.field("name");
        return name.field("name").or(name).text();
    }
}
