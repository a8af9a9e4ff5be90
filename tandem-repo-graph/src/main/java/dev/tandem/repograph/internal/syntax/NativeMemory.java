package dev.tandem.repograph.internal.syntax;

/** Reads the process's memory. A wrong address ends the process. For one thread. */
interface NativeMemory {
    long int64(long address);

    char uint16(long address);
}
