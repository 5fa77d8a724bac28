//! The comment as the text of an XML element.

/// The ampersand comes first, so that no escape is escaped again.
const ESCAPES: [(&str, &str); 4] = [("&", "&amp;"), ("<", "&lt;"), (">", "&gt;"), ("\r", "&#13;")];

/// XML has no way to hold the other control characters.
pub(super) fn escaped(text: &str) -> String {
    let text = text.replace(|c: char| c < ' ' && !"\t\n\r".contains(c), "\u{FFFD}");
    ESCAPES.into_iter().fold(text, |text, (plain, escape)| text.replace(plain, escape))
}

/// The text that follows a start tag.
pub(super) fn text_after(tag: &str, bytes: &[u8]) -> Option<String> {
    let xml = String::from_utf8_lossy(bytes);
    let (_, after) = xml.split_once(tag)?;
    let unescape = |text: String, (plain, escape): (&str, &str)| text.replace(escape, plain);
    Some(ESCAPES.into_iter().rfold(after.split_once('<')?.0.into(), unescape))
}
