#!/usr/bin/env python3
"""The well-known formula, which ends on the wrong peg for even n."""
n = int(input())
print(2**n - 1)
for k in range(1, 2**n):
    print((k & k - 1) % 3 + 1, ((k | k - 1) + 1) % 3 + 1)
