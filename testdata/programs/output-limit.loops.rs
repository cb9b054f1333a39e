fn main() {
    let moves = "1 2\n2 1\n".repeat(1 << 12);
    loop {
        print!("{moves}");
    }
}
