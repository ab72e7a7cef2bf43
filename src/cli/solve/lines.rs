//! A file's lines, in whatever encoding it was saved.

use std::io::{self, BufRead, BufReader, Read};

use encoding_rs_io::DecodeReaderBytes;

/// The lines of UTF-8, or of UTF-16 with a byte-order mark, however they end.
pub(super) fn lines(input: impl Read) -> impl Iterator<Item = io::Result<String>> {
    BufReader::new(DecodeReaderBytes::new(input)).split(b'\n').flat_map(|bytes| match bytes {
        Ok(bytes) => {
            let text = String::from_utf8_lossy(&bytes);
            text.trim_end_matches('\r').split('\r').map(|line| Ok(line.to_owned())).collect()
        }
        Err(error) => vec![Err(error)],
    })
}
