package dev.tandem.repograph.result;

import dev.tandem.repograph.TreeState;
import java.util.Optional;

public record State(String fingerprint, Optional<String> commit, boolean isStale) implements TreeState {}
