package dev.tandem.benchmarks.train;

import dev.tandem.benchmarks.localization.Case;
import dev.tandem.benchmarks.localization.Coverage;
import java.util.Collections;
import java.util.function.IntToDoubleFunction;
import java.util.stream.Collectors;

/** Draws "some" and "all" against the budget, as SVG. */
final class Plot {
    private static final int LEFT = 50;
    private static final int BOTTOM = 330;
    private static final double PIXELS_PER_CHAR = 0.015;
    private static final double PIXELS_PER_PERCENT = 3.2;

    private final StringBuilder svg = new StringBuilder("""
            <svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 680 380" font-family="sans-serif" font-size="12">
            <title>Share of fixes whose changed lines are quoted, against the budget</title>
            <rect width="680" height="380" fill="white"/>
            <text x="290" y="370" text-anchor="middle">Budget, in thousands of characters</text>
            """);

    static String of(Coverage tandem, Coverage chunks) {
        Plot plot = new Plot();
        plot.axes();
        plot.line("Tandem, some", "#0b62c4", false, budget -> tandem.some(budget, Case::isRealIssue));
        plot.line("Tandem, all", "#0b62c4", true, budget -> tandem.all(budget, Case::isRealIssue));
        plot.line("BM25 chunks, some", "#a85400", false, budget -> chunks.some(budget, Case::isRealIssue));
        plot.line("BM25 chunks, all", "#a85400", true, budget -> chunks.all(budget, Case::isRealIssue));
        return plot.svg + "</svg>\n";
    }

    private void axes() {
        for (int percent = 0; percent <= 100; percent += 20) {
            add("<path d=\"M%s %sH%s\" stroke=\"#ddd\"/>", LEFT, y(percent), x(Collections.max(Coverage.BUDGETS)));
            add("<text x=\"%s\" y=\"%s\" text-anchor=\"end\">%s%%</text>", LEFT - 6, y(percent) + 4, percent);
        }
        Coverage.BUDGETS.forEach(budget ->
                add("<text x=\"%s\" y=\"%s\" text-anchor=\"middle\">%s</text>", x(budget), BOTTOM + 18, budget / 1000));
    }

    private void line(String name, String colour, boolean dashed, IntToDoubleFunction percent) {
        String points = Coverage.BUDGETS.stream()
                .map(budget -> x(budget) + "," + y(percent.applyAsDouble(budget)))
                .collect(Collectors.joining(" "));
        int last = Collections.max(Coverage.BUDGETS);
        add(
                "<polyline points=\"%s\" fill=\"none\" stroke=\"%s\" stroke-width=\"2\" stroke-dasharray=\"%s\"/>",
                points, colour, dashed ? "6 4" : "none");
        add(
                "<text x=\"%s\" y=\"%s\" fill=\"%s\">%s</text>",
                x(last) + 8, y(percent.applyAsDouble(last)) + 4, colour, name);
    }

    @SuppressWarnings("AnnotateFormatMethod")
    private void add(String format, Object... values) {
        svg.append(format.formatted(values)).append('\n');
    }

    private static long x(int budget) {
        return Math.round(LEFT + budget * PIXELS_PER_CHAR);
    }

    private static long y(double percent) {
        return Math.round(BOTTOM - percent * PIXELS_PER_PERCENT);
    }
}
