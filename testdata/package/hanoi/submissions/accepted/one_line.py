#!/usr/bin/env python3
"""Right, but unlike the answer file: every token is on one line."""
n = int(input())
pegs = (1, 2, 3) if n % 2 else (1, 3, 2)
print(2**n - 1, *(f"{pegs[(k & k - 1) % 3]} {pegs[((k | k - 1) + 1) % 3]}" for k in range(1, 2**n)))
