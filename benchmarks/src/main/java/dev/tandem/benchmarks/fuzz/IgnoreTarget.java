package dev.tandem.benchmarks.fuzz;

import java.lang.reflect.Method;
import java.util.List;

/** Any ignore file judges any path without an exception. The rules are internal to their package, hence the reflection. */
public final class IgnoreTarget {
    private IgnoreTarget() {}

    static List<String> seeds() {
        return List.of(
                "a/b/c.log\n*.log\n!/a/**/c.*\n# c\n",
                "build/x1\nbuild/\n[a-z][[:digit:]]\n[!x]?\\ \n",
                "é/#a\n\\#a\n**/é/**\n***\n");
    }

    public static void fuzzerTestOneInput(byte[] data) throws ReflectiveOperationException {
        Input input = Input.of(data);
        Class<?> type = Class.forName("dev.tandem.core.internal.workspace.IgnoreRules");
        var constructor = type.getDeclaredConstructor(List.class);
        Method plus = type.getDeclaredMethod("plus", String.class, String.class);
        Method ignores = type.getDeclaredMethod("ignores", String.class, boolean.class);
        constructor.setAccessible(true);
        plus.setAccessible(true);
        ignores.setAccessible(true);
        Object rules = plus.invoke(constructor.newInstance(List.of()), "", input.text());
        ignores.invoke(rules, input.name(), true);
        ignores.invoke(rules, input.name(), false);
    }
}
