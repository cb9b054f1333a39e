import sys


def move(n: int, source: int, target: int, spare: int) -> None:
    if n > 0:
        move(n - 1, source, spare, target)
        sys.stdout.write(f"{source} {target}\n")
        move(n - 1, spare, target, source)


discs = int(input())
print(2**discs - 1)
move(discs, 1, 3, 2)
