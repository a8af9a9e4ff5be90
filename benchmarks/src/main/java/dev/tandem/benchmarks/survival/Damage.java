package dev.tandem.benchmarks.survival;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.Arrays;
import java.util.List;
import java.util.Random;

/** Damages a file of the index or the cache, as a bad disk or a power cut does. Its time stays as it was. */
final class Damage implements Fault {
    @Override
    public String strike(TrialFolder site, Random random) throws IOException, InterruptedException {
        boolean inCache = random.nextBoolean();
        site.project().change(random);
        if (inCache) {
            // Then all that the cache holds is in use.
            TrialFolder.delete(site.cacheFolder());
            TrialFolder.delete(site.indexFolder());
        }
        site.index();
        List<Path> files = site.storedFiles().stream()
                .filter(file -> file.startsWith(site.cacheFolder()) == inCache
                        && file.toFile().length() > 0
                        && !file.endsWith(".gitignore"))
                .toList();
        String harm = damage(files.get(random.nextInt(files.size())), random);
        if (inCache) {
            TrialFolder.delete(site.indexFolder());
        }
        return harm + (inCache ? " in the cache" : " in the index");
    }

    private static String damage(Path file, Random random) throws IOException {
        FileTime modified = Files.getLastModifiedTime(file);
        byte[] bytes = Files.readAllBytes(file);
        int at = random.nextInt(bytes.length);
        boolean flips = random.nextInt(4) > 0;
        if (flips) {
            bytes[at] ^= (byte) (1 << random.nextInt(Byte.SIZE));
        } else if (random.nextBoolean()) {
            Arrays.fill(bytes, at, bytes.length, (byte) 0);
        } else {
            bytes = Arrays.copyOf(bytes, at);
        }
        Files.setLastModifiedTime(Files.write(file, bytes), modified);
        return flips ? "a flipped bit" : "a lost tail";
    }
}
