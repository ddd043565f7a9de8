import java.io.File;
import java.io.IOException;
import java.io.PrintStream;
import java.net.URISyntaxException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Comparator;
import java.util.Scanner;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * Answers each position on stdin with the class Bot, in whatever package. That either has
 * nextMove(String), or is a Supplier that reads the position from input.txt.
 */
public final class Main {
    public static void main(String[] arguments) throws Exception {
        Class<?> botClass = findBot();
        PrintStream moves = System.out;
        // What a bot prints is its log.
        System.setOut(System.err);
        Scanner lines = new Scanner(System.in);
        while (lines.hasNextLine()) {
            String line = lines.nextLine();
            // As on the course's server, each turn has a new object.
            Object bot = botClass.getDeclaredConstructor().newInstance();
            if (bot instanceof Supplier<?> supplier) {
                moves.println(askThroughAFile(supplier, line));
            } else {
                moves.println(botClass.getMethod("nextMove", String.class).invoke(bot, line));
            }
        }
    }

    /** The newest, since the class of a bot that has been replaced may still be there. */
    private static Class<?> findBot() throws IOException, URISyntaxException, ClassNotFoundException {
        Path classes = Path.of(Main.class.getProtectionDomain().getCodeSource().getLocation().toURI());
        try (Stream<Path> files = Files.walk(classes)) {
            Path newest = files.filter(file -> file.endsWith("Bot.class"))
                    .max(Comparator.comparingLong(file -> file.toFile().lastModified()))
                    .orElseThrow(() -> new ClassNotFoundException("Bot"));
            String name = classes.relativize(newest).toString().replace(File.separatorChar, '.');
            return Class.forName(name.substring(0, name.length() - ".class".length()));
        }
    }

    /** Games that are played at once share the file, so they take turns with it. */
    private static Object askThroughAFile(Supplier<?> bot, String line) throws IOException {
        Path lockFile = Path.of("input.lock");
        try (FileChannel lock = FileChannel.open(lockFile, StandardOpenOption.CREATE, StandardOpenOption.WRITE)) {
            lock.lock();
            Files.writeString(Path.of("input.txt"), line + "\n");
            return bot.get();
        }
    }
}
