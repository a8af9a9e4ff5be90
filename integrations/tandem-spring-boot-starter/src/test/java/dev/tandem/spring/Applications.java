package dev.tandem.spring;

import java.util.ArrayList;
import java.util.List;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.autoconfigure.AutoConfigurations;
import org.springframework.boot.context.annotation.ImportCandidates;
import org.springframework.boot.test.context.runner.ApplicationContextRunner;
import org.springframework.util.ClassUtils;

final class Applications {
    private Applications() {}

    /** An application with the auto-configurations that the starter's jar lists. */
    static ApplicationContextRunner withStarter() {
        List<Class<?>> configurations = new ArrayList<>();
        for (String name : ImportCandidates.load(AutoConfiguration.class, null)) {
            if (name.startsWith("dev.tandem.")) {
                configurations.add(ClassUtils.resolveClassName(name, null));
            }
        }
        return new ApplicationContextRunner()
                .withConfiguration(AutoConfigurations.of(configurations.toArray(Class<?>[]::new)));
    }
}
