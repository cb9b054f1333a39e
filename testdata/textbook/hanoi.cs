using System;
using System.IO;

class Hanoi
{
    static readonly StreamWriter Out = new StreamWriter(Console.OpenStandardOutput());

    static void Solve(int n, int from, int to, int spare)
    {
        if (n == 0) return;
        Solve(n - 1, from, spare, to);
        Out.WriteLine(from + " " + to);
        Solve(n - 1, spare, to, from);
    }

    static void Main()
    {
        int n = int.Parse(Console.ReadLine());
        Out.WriteLine((1L << n) - 1);
        Solve(n, 1, 3, 2);
        Out.Flush();
    }
}
