package dev.tandem.repograph.internal.syntax;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.Field;

/** Reads memory in the only way that Java has before its foreign API. Loading the class fails where that way is shut. */
final class UnsafeMemory implements NativeMemory {
    private static final MethodHandle INT64 = reader("getLong", long.class);
    private static final MethodHandle UINT16 = reader("getChar", char.class);

    private static MethodHandle reader(String name, Class<?> type) {
        try {
            Class<?> unsafe = Class.forName("sun.misc.Unsafe");
            Field instance = unsafe.getDeclaredField("theUnsafe");
            instance.setAccessible(true);
            return MethodHandles.publicLookup()
                    .findVirtual(unsafe, name, MethodType.methodType(type, long.class))
                    .bindTo(instance.get(null));
        } catch (ReflectiveOperationException e) {
            throw new LinkageError("There is no sun.misc.Unsafe", e);
        }
    }

    @Override
    public long int64(long address) {
        try {
            return (long) INT64.invokeExact(address);
        } catch (Throwable e) {
            throw new IllegalStateException(e);
        }
    }

    @Override
    public char uint16(long address) {
        try {
            return (char) UINT16.invokeExact(address);
        } catch (Throwable e) {
            throw new IllegalStateException(e);
        }
    }
}
