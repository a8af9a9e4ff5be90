package dev.tandem.repograph.internal.syntax;

import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.util.function.IntFunction;
import java.util.function.IntPredicate;

/** A grammar's names for its node types and fields. They are interned, so comparing one with a literal is quick. */
final class Vocabulary {
    private final String[] types;
    private final boolean[] named;
    private final boolean[] comment;
    private final String[] fields;

    Vocabulary(
            int symbolCount,
            IntFunction<String> symbolName,
            IntPredicate isNamed,
            int fieldCount,
            IntFunction<String> fieldName) {
        types = new String[symbolCount + 1];
        named = new boolean[types.length];
        comment = new boolean[types.length];
        for (int symbol = 0; symbol < symbolCount; symbol++) {
            types[symbol] = symbolName.apply(symbol).intern();
            named[symbol] = isNamed.test(symbol);
            comment[symbol] = named[symbol] && types[symbol].endsWith("comment");
        }
        types[symbolCount] = Node.ERROR;
        named[symbolCount] = true;

        fields = new String[fieldCount + 1];
        fields[0] = "";
        for (int field = 1; field <= fieldCount; field++) {
            fields[field] = fieldName.apply(field).intern();
        }
    }

    void write(DataOutputStream out) throws IOException {
        out.writeInt(types.length - 1);
        for (int symbol = 0; symbol < types.length - 1; symbol++) {
            out.writeUTF(types[symbol]);
            out.writeBoolean(named[symbol]);
        }
        out.writeInt(fields.length);
        for (String field : fields) {
            out.writeUTF(field);
        }
    }

    static Vocabulary read(DataInputStream in) throws IOException {
        String[] types = new String[in.readInt()];
        boolean[] named = new boolean[types.length];
        for (int symbol = 0; symbol < types.length; symbol++) {
            types[symbol] = in.readUTF();
            named[symbol] = in.readBoolean();
        }
        String[] fields = new String[in.readInt()];
        for (int field = 0; field < fields.length; field++) {
            fields[field] = in.readUTF();
        }
        return new Vocabulary(types.length, i -> types[i], i -> named[i], fields.length - 1, i -> fields[i]);
    }

    static IllegalStateException incompatible(int abiVersion) {
        return new IllegalStateException("The grammar has tree-sitter ABI " + abiVersion + "; expected 13 to 15");
    }

    /** tree-sitter numbers its error symbols from the top of the range; here they follow the others. */
    int compact(int nativeSymbol) {
        return Math.min(nativeSymbol & 0xFFFF, types.length - 1);
    }

    String type(int symbol) {
        return types[symbol];
    }

    boolean isNamed(int symbol) {
        return named[symbol];
    }

    boolean isComment(int symbol) {
        return comment[symbol];
    }

    String field(int id) {
        return fields[id];
    }
}
