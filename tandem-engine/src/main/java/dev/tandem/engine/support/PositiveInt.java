package dev.tandem.engine.support;

import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.TypeConversionException;

/** Reads a flag's count. */
public final class PositiveInt implements ITypeConverter<Integer> {
    @Override
    public Integer convert(String text) {
        if (!text.matches("0*[1-9]\\d{0,8}")) {
            throw new TypeConversionException("'%s' is not a whole number from 1 to 999999999".formatted(text));
        }
        return Integer.valueOf(text);
    }
}
