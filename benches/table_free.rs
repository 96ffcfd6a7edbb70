//! The baseline of the `pots` command in `benches/commands.sh`: extended gcd and simulation. It
//! does not validate its input, which must end with a newline. Any argument means `--count`.

#[expect(dead_code, reason = "the library's benchmark uses the other baselines")]
mod baselines;

use std::io::{self, BufRead, BufReader, Write};

const WRITE_BYTES: usize = 30 * 1024;

fn main() -> io::Result<()> {
    let count_only = std::env::args().len() > 1;
    let (mut input, mut output) =
        (BufReader::with_capacity(1 << 16, io::stdin()), io::stdout().lock());
    let (mut numbers, mut number_count, mut number) = ([0; 3], 0, 0);
    let mut text = String::new();
    loop {
        let bytes = input.fill_buf()?;
        if bytes.is_empty() {
            return output.write_all(text.as_bytes());
        }
        for &byte in bytes {
            if byte >= b'0' {
                number = number * 10 + u32::from(byte - b'0');
                continue;
            }
            (numbers[number_count], number) = (number, 0);
            number_count += 1;
            if number_count < 3 {
                continue;
            }
            number_count = 0;
            let [a, b, c] = numbers;
            match baselines::solve_by_gcd(a, b, c) {
                None => text.push_str("impossible"),
                Some((len, _)) if count_only => text.push_str(itoa::Buffer::new().format(len)),
                Some(answer) => baselines::write_text(a, b, answer, &mut text),
            }
            text.push('\n');
            if text.len() >= WRITE_BYTES {
                output.write_all(text.as_bytes())?;
                text.clear();
            }
        }
        let len = bytes.len();
        input.consume(len);
    }
}
