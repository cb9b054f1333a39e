use std::io::{self, BufWriter, Write};

fn transfer(out: &mut impl Write, n: u32, from: u8, to: u8, spare: u8) -> io::Result<()> {
    if n == 0 {
        return Ok(());
    }
    transfer(out, n - 1, from, spare, to)?;
    writeln!(out, "{from} {to}")?;
    transfer(out, n - 1, spare, to, from)
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let n: u32 = io::read_to_string(io::stdin())?.trim().parse()?;
    let mut out = BufWriter::new(io::stdout().lock());
    writeln!(out, "{}", (1u64 << n) - 1)?;
    transfer(&mut out, n, 1, 3, 2)?;
    Ok(out.flush()?)
}
