package dev.tandem.testkit.model;

/** A request that the real API would refuse. */
final class Rejection extends RuntimeException {
    final int status;
    final String code;

    Rejection(String message) {
        this(400, "", message);
    }

    Rejection(int status, String code, String message) {
        super(message);
        this.status = status;
        this.code = code;
    }

    static void require(boolean condition, String message, Object detail) {
        if (!condition) {
            throw new Rejection(message + ": " + detail);
        }
    }
}
