fn main() {
    let _count: u64 = "seven";
}
