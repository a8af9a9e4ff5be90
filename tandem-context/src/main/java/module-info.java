import org.jspecify.annotations.NullMarked;

/** The pure payload builder, and token counting. */
@NullMarked
module dev.tandem.context {
    requires transitive dev.tandem.core;
    requires com.github.benmanes.caffeine;
    requires jtokkit;

    exports dev.tandem.context;

    provides dev.tandem.core.window.Window with
            dev.tandem.context.SlidingWindow;
}
