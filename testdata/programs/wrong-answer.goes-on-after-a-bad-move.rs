//! If the judge closed the pipe at the first bad move, this would panic.

fn main() {
    println!("1\n2 1");
    print!("{}", "1 3\n".repeat(1 << 20));
}
