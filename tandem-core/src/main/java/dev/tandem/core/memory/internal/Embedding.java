package dev.tandem.core.memory.internal;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/** A text's vector, and the id of the model that made it. */
public final class Embedding {
    private final String model;
    private final float[] vector;
    private final double norm;

    Embedding(String model, float[] vector) {
        this.model = model;
        this.vector = vector.clone();
        this.norm = Math.sqrt(dot(this));
    }

    /** The inverse of {@link #bytes}. */
    public static Embedding of(String model, byte[] bytes) {
        float[] vector = new float[bytes.length / Float.BYTES];
        ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN).asFloatBuffer().get(vector);
        return new Embedding(model, vector);
    }

    public String model() {
        return model;
    }

    /** Little-endian 32-bit floats. */
    public byte[] bytes() {
        ByteBuffer bytes = ByteBuffer.allocate(vector.length * Float.BYTES).order(ByteOrder.LITTLE_ENDIAN);
        bytes.asFloatBuffer().put(vector);
        return bytes.array();
    }

    boolean isComparableWith(Embedding other) {
        return model.equals(other.model) && vector.length == other.vector.length;
    }

    /** NaN if either vector is zero. */
    double cosine(Embedding other) {
        return dot(other) / (norm * other.norm);
    }

    private double dot(Embedding other) {
        double sum = 0;
        for (int i = 0; i < vector.length; i++) {
            sum += (double) vector[i] * other.vector[i];
        }
        return sum;
    }
}
