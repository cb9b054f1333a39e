#!/usr/bin/env python3
import sys

sys.exit(42 if sys.stdin.buffer.read() in [b"%d\n" % n for n in range(1, 17)] else 43)
