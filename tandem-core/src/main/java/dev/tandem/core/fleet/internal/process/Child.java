package dev.tandem.core.fleet.internal.process;

import java.io.IOException;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.OptionalLong;

/** One run of a program, with its descendants and its files. One thread uses it. */
public interface Child {
    /** A line of output, or only the length of one that was too long to read. */
    record Line(Optional<String> text, long bytes) {}

    /** The end of a program. It has no code if nothing recorded one, as after a reboot. */
    record Exit(OptionalInt code) {}

    String name();

    /** The process at the root of the tree. */
    OptionalLong pid();

    /** Lets the program run. */
    void begin() throws IOException;

    /** Stores an input. Inputs are numbered from 1. */
    void stage(int number, String input) throws IOException;

    /** Hands a stored input to the program, without waiting for it to be read. */
    void deliver(int number) throws IOException;

    /** The next whole line. After {@link #end()}, a last line needs no line end. */
    Optional<Line> nextLine() throws IOException;

    /** Where the output that {@link #nextLine()} has not returned begins. */
    long offset();

    long outputBytes();

    String endOfStderr();

    /** Looks at the process tree, and is empty while the program runs. */
    Optional<Exit> poll() throws IOException;

    /** Ends the whole tree, gently and then by force, and returns when it is gone. */
    void end() throws IOException;

    /** Removes the files of a process that has ended. */
    void discard() throws IOException;

    /** Lets go. A process that can outlive its host runs on; any other is ended. */
    void detach() throws IOException;
}
