//! A file's lines, in whatever encoding it was saved.

use std::io::{self, BufRead, BufReader, Read};

use encoding_rs_io::DecodeReaderBytes;

const MOST_BYTES: usize = 1 << 20;

#[derive(Debug, Clone, Copy, thiserror::Error)]
#[error("the line is longer than {} MB: put each position on a line of its own", MOST_BYTES >> 20)]
pub(super) struct TooLong;

pub(super) type Line = Result<String, TooLong>;

/// The lines of UTF-8, or of UTF-16 with a byte-order mark, however they end. A line that is too long is not kept.
pub(super) fn lines(input: impl Read) -> impl Iterator<Item = io::Result<Line>> {
    let mut input = BufReader::new(DecodeReaderBytes::new(input));
    let mut last_end = None;
    let mut next = move || {
        // The rest of a CRLF is skipped only now, so that a line from a pipe is answered as soon as it ends.
        if last_end == Some(b'\r') && input.fill_buf()?.starts_with(b"\n") {
            input.consume(1);
        }
        let mut line = Vec::new();
        loop {
            let bytes = input.fill_buf()?;
            let end = bytes.iter().position(|byte| matches!(byte, b'\n' | b'\r'));
            if bytes.is_empty() && line.is_empty() {
                return Ok(None);
            }
            if line.len() <= MOST_BYTES {
                line.extend(&bytes[..end.unwrap_or(bytes.len())]);
            }
            last_end = end.map(|end| bytes[end]);
            let used = end.map_or(bytes.len(), |end| end + 1);
            input.consume(used);
            if end.is_some() || used == 0 {
                return Ok(Some(if line.len() > MOST_BYTES {
                    Err(TooLong)
                } else {
                    Ok(String::from_utf8_lossy(&line).into_owned())
                }));
            }
        }
    };
    std::iter::from_fn(move || next().transpose())
}
