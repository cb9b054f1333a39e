use std::io::Write;

fn main() -> std::io::Result<()> {
    let bytes: Vec<u8> = "\u{feff}1\n1 3\n".encode_utf16().flat_map(u16::to_le_bytes).collect();
    std::io::stdout().write_all(&bytes)
}
