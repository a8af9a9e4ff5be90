package dev.tandem.release.manual;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.Set;
import org.junit.platform.engine.discovery.DiscoverySelectors;
import org.junit.platform.launcher.EngineFilter;
import org.junit.platform.launcher.TagFilter;
import org.junit.platform.launcher.core.LauncherDiscoveryRequestBuilder;
import org.junit.platform.launcher.core.LauncherFactory;
import org.junit.platform.launcher.listeners.SummaryGeneratingListener;
import org.junit.platform.launcher.listeners.TestExecutionSummary;

/** Runs the compiled scenes in a folder that have the given tags. */
public final class Stage {
    private static final ByteArrayOutputStream PRINTED = new ByteArrayOutputStream();

    private Stage() {}

    /** What blocks have printed since the last call. */
    public static String printed() {
        String text = PRINTED.toString(UTF_8);
        PRINTED.reset();
        return text;
    }

    public static void main(String[] args) {
        PrintWriter report = new PrintWriter(System.out, true, UTF_8);
        System.setOut(new PrintStream(PRINTED, true, UTF_8));
        SummaryGeneratingListener listener = new SummaryGeneratingListener();
        LauncherFactory.create()
                .execute(
                        LauncherDiscoveryRequestBuilder.request()
                                .selectors(DiscoverySelectors.selectClasspathRoots(Set.of(Path.of(args[0]))))
                                .filters(EngineFilter.includeEngines("junit-jupiter"), TagFilter.includeTags(args[1]))
                                .build(),
                        listener);
        TestExecutionSummary summary = listener.getSummary();
        summary.printFailuresTo(report, 8);
        report.println(summary.getTestsSucceededCount() + " scenes passed");
        System.exit(summary.getTotalFailureCount() == 0 ? 0 : 1);
    }
}
