// Right. It makes a string for every number, which fills a heap that is left to grow.
import java.io.*;
import java.util.*;

/* Not the public class Decoy { */
class Tokens {
    public static class Nested {}

    private final BufferedReader reader = new BufferedReader(new InputStreamReader(System.in));
    private StringTokenizer line = new StringTokenizer("");

    int next() throws IOException {
        while (!line.hasMoreTokens()) line = new StringTokenizer(reader.readLine());
        return Integer.parseInt(line.nextToken());
    }
}

public final class Garbage {
    public static void main(String[] arguments) throws IOException {
        Tokens in = new Tokens();
        for (int cases = in.next(); cases > 0; cases--) {
            int l = in.next(), n = in.next(), m = in.next();
            Map<Integer, Integer> turnOf = new HashMap<>();
            for (int k = 0; k < l; k++) {
                int value = in.next();
                if (turnOf.size() == k) turnOf.putIfAbsent(value, k);
            }
            int[][] turns = new int[n][m];
            for (int[] row : turns)
                for (int c = 0; c < m; c++) row[c] = turnOf.getOrDefault(in.next(), l);
            int[] least = new int[m + 1];
            Arrays.fill(least, l + 1);
            for (int r = n - 1; r >= 0; r--) {
                for (int c = 0; c < m; c++)
                    if (turns[r][c] + 2 <= least[c + 1]) least[c] = Math.min(least[c], turns[r][c]);
                for (int c = m - 1; c >= 0; c--) least[c] = Math.min(least[c], least[c + 1]);
            }
            System.out.println(least[0] == 0 ? "T" : "N");
        }
    }
}
