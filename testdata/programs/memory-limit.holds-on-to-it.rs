//! It never ends, so only a limit that is enforced while it runs can give the right verdict.

fn main() {
    let _held = std::hint::black_box(vec![1u8; 80 << 20]);
    loop {
        std::thread::park();
    }
}
