package dev.tandem.benchmarks.survival;

/** The graph did not survive a fault. */
final class WrongAnswer extends RuntimeException {
    WrongAnswer(String message) {
        super(message);
    }
}
