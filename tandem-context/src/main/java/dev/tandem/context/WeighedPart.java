package dev.tandem.context;

import dev.tandem.core.message.Part;

/** A part that is fit to send, and its weight. */
record WeighedPart(Part part, int tokens) {}
