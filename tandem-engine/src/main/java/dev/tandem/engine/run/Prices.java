package dev.tandem.engine.run;

import dev.tandem.core.model.Pricing;
import java.util.Arrays;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.TypeConversionException;

/** Reads {@code IN,OUT} or {@code IN,OUT,READ,WRITE}. Without the last two, cached tokens cost as much as other input. */
final class Prices implements ITypeConverter<Pricing> {
    private static final String PAIR = "\\s*\\d{1,9}(\\.\\d+)?\\s*,\\s*\\d{1,9}(\\.\\d+)?\\s*";

    @Override
    public Pricing convert(String text) {
        if (!text.matches(PAIR + "(," + PAIR + ")?")) {
            throw new TypeConversionException(
                    "'%s' is not two or four prices, such as 3,15 or 3,15,0.3,3.75".formatted(text));
        }
        double[] prices =
                Arrays.stream(text.split(",")).mapToDouble(Double::parseDouble).toArray();
        boolean hasCache = prices.length == 4;
        return Pricing.perMillionTokens(prices[0], prices[1], prices[hasCache ? 2 : 0], prices[hasCache ? 3 : 0]);
    }
}
