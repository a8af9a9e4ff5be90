package dev.tandem.benchmarks.survival;

/** The graph did not survive a mishap. */
final class WrongAnswer extends RuntimeException {
    WrongAnswer(String message) {
        super(message);
    }
}
