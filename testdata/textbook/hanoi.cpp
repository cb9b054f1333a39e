#include <iostream>

static void move(int n, int from, int to, int spare) {
    if (n == 0) return;
    move(n - 1, from, spare, to);
    std::cout << from << ' ' << to << '\n';
    move(n - 1, spare, to, from);
}

int main() {
    std::ios::sync_with_stdio(false);
    int n;
    std::cin >> n;
    std::cout << (1ULL << n) - 1 << '\n';
    move(n, 1, 3, 2);
}
