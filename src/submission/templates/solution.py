#if CACHED
# Tower of Hanoi, from hanoi-kit. Small transfers are rendered once and then copied.
#else
# Tower of Hanoi, from hanoi-kit.
#endif

from __future__ import annotations

import os
import sys

# The problem. Pegs count from 0, and discs from 1, the smallest.
MAX_N = 64  # @MAX_N
#if COUNT_ALONE
# Above this n the moves are not listed.
MAX_LISTED = 20  # @MAX_LISTED
#endif
#if RESTRICTED
# Whether a disc may go from one peg straight to another.
ALLOWED = [[0, 1, 0], [1, 0, 1], [0, 1, 0]]  # @ALLOWED
#endif

BUFFER_BYTES = 1 << 16
#if CACHED
MAX_CACHED = 13  # @MAX_CACHED
#endif
#if SPARE


def spare_of(source: int, target: int) -> int:
    return min({0, 1, 2} - {source, target})
#endif
#if COUNTS


def fewest_moves(n: int, source: int, target: int) -> int:
    #if RESTRICTED
    moves: list[list[int]] = [[0] * 3] * 3
    for _ in range(n):
        smaller, moves = moves, [[0] * 3 for _ in range(3)]
        for a, b in (0, 1), (0, 2), (1, 0), (1, 2), (2, 0), (2, 1):
            if ALLOWED[a][b]:
                moves[a][b] = smaller[a][3 - a - b] + 1 + smaller[3 - a - b][b]
            else:
                moves[a][b] = 2 * smaller[a][b] + 2 + smaller[b][a]
    return moves[source][target]
    #else
    return 0 if source == target else (1 << n) - 1
    #endif
#endif


def number(word: str, most: int) -> int:
    if not 0 <= int(word) <= most:
        raise ValueError(word)
    return int(word)
#if LITERALS


def expect(words: list[str], text: str) -> None:
    before, found, rest = words.pop().partition(text)
    if before or not found:
        raise ValueError(text)
    words.extend(rest.split())


def word_before(words: list[str], stop: str) -> str:
    word, found, rest = words.pop().partition(stop)
    if not word:
        raise ValueError(stop)
    words.extend((found + rest).split())
    return word
#endif


def write(text: bytearray) -> None:
    sys.stdout.buffer.write(text)
    sys.stdout.buffer.flush()
    text.clear()


def solve_case(words: list[str]) -> None:
    names: list[str] = ["1", "2", "3"]  # @NAMES
    source: int = 0  # @SOURCE
    target: int = 2  # @TARGET
    n, via = number(words.pop(), MAX_N), 1  # @@READ
    #if GIVES_NAMES
    if len(set(names)) < 3:
        raise ValueError(names)
    #elif PICKS_SPARE
    if len({source, via, target}) < 3:
        raise ValueError(via)
    #endif

    text: bytearray = bytearray()
    #if CACHED
    cache: dict[tuple[int, int, int], bytearray] = {}
    #endif
    #if STEP
    step: int = 0
    #endif
    #if ATOP
    stacks: list[list[int]] = [[], [], []]
    stacks[source].extend(range(n, 0, -1))
    #endif

    def play(disk: int, a: int, b: int) -> None:
        #if STEP
        nonlocal step
        step += 1
        #endif
        line: str = f"{names[a]} {names[b]}\n"  # @LINE
        #if ATOP
        if stacks[b]:
            under: int = stacks[b][-1]
            line += f" atop {under}"  # @ATOP
        line += "\n"
        stacks[b].append(stacks[a].pop())
        #endif
        text.extend(line.encode())

    def tower(height: int, a: int, b: int) -> None:
        if height == 0 or a == b:
            return
        #if CACHED
        if (height, a, b) in cache:
            text.extend(cache[height, a, b])
            return
        begin: int = len(text)
        #endif
        spare: int = 3 - a - b
        #if RESTRICTED
        if ALLOWED[a][b]:
            tower(height - 1, a, spare)
            play(height, a, b)
            tower(height - 1, spare, b)
        else:
            tower(height - 1, a, b)
            play(height, a, spare)
            tower(height - 1, b, a)
            play(height, spare, b)
            tower(height - 1, a, b)
        #else
        tower(height - 1, a, spare)
        play(height, a, b)
        tower(height - 1, spare, b)
        #endif
        #if CACHED
        if height <= MAX_CACHED:
            cache[height, a, b] = text[begin:]
            return
        #endif
        if len(text) >= BUFFER_BYTES:
            write(text)

    #if HEADER
    header: str = "Moves:\n"  # @HEADER
    text.extend(header.encode())
    #endif
    #if COUNT_ALONE
    tower(n if n <= MAX_LISTED else 0, source, target)
    #else
    tower(n, source, target)
    #endif
    #if FOOTER
    footer: str = "Done.\n"  # @FOOTER
    text.extend(footer.encode())
    #endif
    #if GAP
    if words:
        text.extend(b"\n")
    #endif
    write(text)


def main() -> None:
    try:
        #if PLAIN
        given: str = "".join(sys.argv[1:2]) or sys.stdin.buffer.read().decode("utf-8-sig")
        #else
        given = sys.stdin.buffer.read().decode("utf-8-sig")
        #endif
        words: list[str] = given.split()[::-1]  # Reversed, so that `pop` takes the next.
        #if COUNTS_CASES
        for _ in range(number(words.pop(), 1_000_000)):
            solve_case(words)
        #elif SEVERAL
        while words:
            solve_case(words)
        #else
        solve_case(words)
        #endif
    except (IndexError, ValueError):
        print("n must be a whole number from 0 to 64", file=sys.stderr)  # @@COMPLAIN
        sys.exit(2)
    except BrokenPipeError:
        os._exit(0)  # An ordinary exit would flush again, and complain.


if __name__ == "__main__":
    main()
