#include <stdio.h>

static void move(int n, int from, int to, int spare) {
    if (n == 0) return;
    move(n - 1, from, spare, to);
    printf("%d %d\n", from, to);
    move(n - 1, spare, to, from);
}

int main(void) {
    int n;
    if (scanf("%d", &n) != 1) return 1;
    printf("%llu\n", (1ULL << n) - 1);
    move(n, 1, 3, 2);
}
