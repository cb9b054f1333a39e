<?php

function solve(int $n, int $from, int $to, int $spare): void
{
    if ($n > 0) {
        solve($n - 1, $from, $spare, $to);
        echo "$from $to\n";
        solve($n - 1, $spare, $to, $from);
    }
}

ob_start(null, 1 << 16);
$n = (int) fgets(STDIN);
echo (1 << $n) - 1, "\n";
solve($n, 1, 3, 2);
