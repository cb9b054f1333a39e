import java.util.Scanner;

public class Towers {
    static final StringBuilder out = new StringBuilder();

    static void move(int n, int from, int to, int spare) {
        if (n == 0) return;
        move(n - 1, from, spare, to);
        out.append(from).append(' ').append(to).append('\n');
        move(n - 1, spare, to, from);
    }

    public static void main(String[] args) {
        int n = new Scanner(System.in).nextInt();
        out.append((1L << n) - 1).append('\n');
        move(n, 1, 3, 2);
        System.out.print(out);
    }
}
