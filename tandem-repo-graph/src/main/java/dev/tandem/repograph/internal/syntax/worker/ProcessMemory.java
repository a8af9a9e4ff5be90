package dev.tandem.repograph.internal.syntax.worker;

import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.management.JMException;

/**
 * The memory of this whole process, native and Java. Linux reports what is resident. Elsewhere Java reports only
 * committed address space, so its growth since this object was made stands in.
 */
final class ProcessMemory {
    private static final Path LINUX_STATUS = Path.of("/proc/self/status");
    private static final Pattern RESIDENT_KIB = Pattern.compile("VmRSS:\\s*(\\d+)");

    private final boolean linux = LINUX_STATUS.isAbsolute() && Files.isReadable(LINUX_STATUS);
    private final long committedAtStart = linux ? 0 : committedBytes();

    long usedBytes() throws IOException {
        if (!linux) {
            return committedBytes() - committedAtStart;
        }
        Matcher resident = RESIDENT_KIB.matcher(Files.readString(LINUX_STATUS));
        if (!resident.find()) {
            throw new IOException(LINUX_STATUS + " has no VmRSS");
        }
        return Long.parseLong(resident.group(1)) * 1024;
    }

    private static long committedBytes() {
        try {
            return (Long) ManagementFactory.getPlatformMBeanServer()
                    .getAttribute(
                            ManagementFactory.getOperatingSystemMXBean().getObjectName(), "CommittedVirtualMemorySize");
        } catch (JMException e) {
            throw new IllegalStateException("A parse worker needs the module jdk.management to limit its memory", e);
        }
    }
}
