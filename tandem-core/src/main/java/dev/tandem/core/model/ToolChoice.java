package dev.tandem.core.model;

/** Whether the model may answer without calling a tool. */
public enum ToolChoice {
    /** The model decides. */
    AUTO,

    /** The answer must call at least one of the request's tools. */
    REQUIRED
}
