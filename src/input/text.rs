use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

/// Text as editors and spreadsheets save it, with every line ending turned into `\n`.
pub(crate) fn decode(bytes: &[u8]) -> String {
    // `decode` obeys a byte-order mark before the guess.
    let (text, _, _) = guess_encoding(bytes).decode(bytes);
    text.replace("\r\n", "\n").replace('\r', "\n")
}

fn guess_encoding(bytes: &[u8]) -> &'static Encoding {
    let zeros_from = |start: usize| bytes.iter().skip(start).step_by(2).filter(|&&byte| byte == 0).count();
    if zeros_from(1) * 4 > bytes.len() {
        UTF_16LE
    } else if zeros_from(0) * 4 > bytes.len() {
        UTF_16BE
    } else if std::str::from_utf8(bytes).is_ok() {
        UTF_8
    } else {
        WINDOWS_1252
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_common_encoding_reads_the_same() {
        let utf16: Vec<u16> = "Ægir\r\nok".encode_utf16().collect();
        let little: Vec<u8> = utf16.iter().flat_map(|unit| unit.to_le_bytes()).collect();
        let big: Vec<u8> = utf16.iter().flat_map(|unit| unit.to_be_bytes()).collect();
        let marked = [&[0xFF, 0xFE], little.as_slice()].concat();
        let saved: [&[u8]; 5] = ["\u{feff}Ægir\nok".as_bytes(), b"\xC6gir\rok", &little, &big, &marked];
        for bytes in saved {
            assert_eq!(decode(bytes), "Ægir\nok");
        }
    }
}
