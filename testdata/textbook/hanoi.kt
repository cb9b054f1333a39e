val out = System.out.bufferedWriter()

fun solve(n: Int, from: Int, to: Int, spare: Int) {
    if (n == 0) return
    solve(n - 1, from, spare, to)
    out.write("$from $to\n")
    solve(n - 1, spare, to, from)
}

fun main() {
    val n = readln().trim().toInt()
    out.write("${(1L shl n) - 1}\n")
    solve(n, 1, 3, 2)
    out.flush()
}
