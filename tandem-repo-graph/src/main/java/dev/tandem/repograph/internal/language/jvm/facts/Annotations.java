package dev.tandem.repograph.internal.language.jvm.facts;

import dev.tandem.repograph.internal.syntax.Node;

/** What the annotations of Lombok, Spring and Jakarta say about a declaration. They are known by their simple names. */
public final class Annotations {
    private static final int MAX_BEAN_NAME = 100;

    private Annotations() {}

    /** The {@link JvmFlags} for an annotation of dependency injection. */
    public static int injection(String name) {
        return switch (name) {
            case "Component",
                    "Service",
                    "Repository",
                    "Controller",
                    "RestController",
                    "ControllerAdvice",
                    "RestControllerAdvice",
                    "Configuration",
                    "Named",
                    "Singleton",
                    "ApplicationScoped",
                    "RequestScoped",
                    "Stateless" -> JvmFlags.BEAN;
            case "Primary" -> JvmFlags.PREFERRED_BEAN;
            case "Autowired", "Inject", "Resource" -> JvmFlags.INJECTED;
            default -> 0;
        };
    }

    /** The bean that an annotation names with this string literal; empty if it names none. */
    public static String beanName(String name, Node literal) {
        boolean names = injection(name) == JvmFlags.BEAN || name.equals("Qualifier") || name.equals("Resource");
        if (!names || !literal.is("string_literal") || literal.endByte() - literal.startByte() > MAX_BEAN_NAME) {
            return "";
        }
        return literal.first().text();
    }

    /** The {@link JvmFlags} for an annotation of Lombok. */
    public static int lombok(String name, Node arguments) {
        return switch (name) {
            case "Data" -> JvmFlags.GETTER | JvmFlags.SETTER;
            case "Getter", "Value" -> JvmFlags.GETTER;
            case "Setter" -> JvmFlags.SETTER;
            case "With" -> JvmFlags.WITHER;
            case "Builder", "SuperBuilder" -> JvmFlags.BUILDER;
            case "Accessors" ->
                (isSet(arguments, "fluent") ? JvmFlags.FLUENT | JvmFlags.CHAINED : 0)
                        | (isSet(arguments, "chain") ? JvmFlags.CHAINED : 0);
            default -> 0;
        };
    }

    private static boolean isSet(Node arguments, String key) {
        return arguments.children().stream()
                .anyMatch(pair -> pair.field("key").text().equals(key)
                        && pair.field("value").is("true"));
    }
}
