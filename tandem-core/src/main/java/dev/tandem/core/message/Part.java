package dev.tandem.core.message;

/** One immutable piece of a {@link Message}. Later releases may add kinds, so give a switch over them a default. */
public sealed interface Part permits TextPart, ImagePart, ToolCallPart, ToolResultPart, ReasoningPart {}
