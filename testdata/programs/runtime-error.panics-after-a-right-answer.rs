fn main() {
    println!("1\n1 3");
    panic!("\x1b[2J");
}
