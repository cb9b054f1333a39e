package main

import (
	"bufio"
	"fmt"
	"os"
)

var out = bufio.NewWriter(os.Stdout)

func solve(n, from, to, spare int) {
	if n > 0 {
		solve(n-1, from, spare, to)
		fmt.Fprintln(out, from, to)
		solve(n-1, spare, to, from)
	}
}

func main() {
	var n int
	fmt.Scan(&n)
	fmt.Fprintln(out, 1<<uint(n)-1)
	solve(n, 1, 3, 2)
	out.Flush()
}
