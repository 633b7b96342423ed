use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};

/// Everything that keyboards and word processors put for a minus.
pub(crate) const DASHES: [char; 12] = ['‐', '‑', '‒', '–', '—', '―', '−', '⁻', '﹘', '﹣', '－', '˗'];
/// The detector is slow, and sure long before this many bytes.
const MOST_SAMPLED: usize = 1 << 16;

/// Text as editors and spreadsheets save it, with every line ending turned into `\n`.
pub(crate) fn decode(bytes: &[u8]) -> String {
    let (text, _, _) = encoding(bytes).decode(bytes);
    text.replace("\r\n", "\n").replace('\r', "\n")
}

/// The encoding that [`decode`] reads `bytes` in.
pub(super) fn encoding(bytes: &[u8]) -> &'static Encoding {
    // chardetng leaves Unicode to its caller.
    unicode(bytes).unwrap_or_else(|| {
        let sample = Encoding::ascii_valid_up_to(bytes).saturating_add(MOST_SAMPLED).min(bytes.len());
        let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
        detector.feed(&bytes[..sample], sample == bytes.len());
        detector.guess(None, Utf8Detection::Deny)
    })
}

fn unicode(bytes: &[u8]) -> Option<&'static Encoding> {
    let has_zeros =
        |start| bytes.iter().skip(start).step_by(2).filter(|&&b| b == 0).count() * 4 > bytes.len();
    (Encoding::for_bom(bytes).map(|(encoding, _)| encoding))
        .or_else(|| has_zeros(1).then_some(UTF_16LE))
        .or_else(|| has_zeros(0).then_some(UTF_16BE))
        .or_else(|| str::from_utf8(bytes).is_ok().then_some(UTF_8))
}

/// The text with every kind of dash as `-`.
pub(crate) fn plain_minus(text: &str) -> String {
    text.replace(DASHES, "-")
}

#[cfg(test)]
mod tests {
    use encoding_rs::{SHIFT_JIS, WINDOWS_1250, WINDOWS_1251, WINDOWS_1252, WINDOWS_1253};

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

    #[test]
    fn a_sheet_from_excel_keeps_its_names_in_any_country() {
        let saved = [
            (WINDOWS_1250, "Żółty Łowca,4\nŚpiący Niedźwiedź,2"),
            (WINDOWS_1251, "Дружинник,4\nСтарый медведь,2"),
            (WINDOWS_1253, "Πολεμιστής,4\nΜεγάλη αρκούδα,2"),
            (SHIFT_JIS, "狂戦士,4\nくまの戦士,2"),
            (WINDOWS_1252, "Björn Járnsíða,4\nGuerrière,2"),
        ];
        for (code_page, rows) in saved {
            let text = format!("name,copies\n{rows}\n");
            let bytes = code_page.encode(&text).0;
            assert_eq!((decode(&bytes), encoding(&bytes)), (text.clone(), code_page));
        }
    }
}
